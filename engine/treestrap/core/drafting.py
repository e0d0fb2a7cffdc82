"""The options of analyses that a drafted report takes. The command line lists them at its start."""

METHODS = (
    "in_round",
    "weights",
    "missing_degree",
    "without_seeds",
    "confidence",
    "replicates",
    "seed",
)
CHOICES = ("denominators", "answers", "summaries", "row_labels", "headings", "decimals")
CASCADE = ("steps", "among")
DRAFTING = ("by", *METHODS, *CHOICES, *CASCADE)
