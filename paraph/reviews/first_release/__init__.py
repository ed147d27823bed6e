"""How the first release read a document. It is frozen, so that its reviews replay as they ran."""
