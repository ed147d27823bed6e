"""The pages that people work in. They are thin: each calls what a library user would."""
