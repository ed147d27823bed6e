"""What every feature knows of a run: its row, its log, its attachments and its positions."""
