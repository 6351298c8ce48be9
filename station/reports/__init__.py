"""What is made of the journal for people to read: exports, fairness and printed odds."""
