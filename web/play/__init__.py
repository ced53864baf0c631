"""What the live screens share: action forms, questions, the log, the order and odds."""
