"""Gates: opening, finding, claiming and deciding them, who may do so, and their deadlines."""
