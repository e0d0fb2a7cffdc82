"""The options of analyses that a drafted report takes.

They stand apart so that the command line can list them without loading the engine.
"""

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
