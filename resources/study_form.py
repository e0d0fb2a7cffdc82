"""The XLSForm of the simulated study, in English and French. The French is model-made."""

from pathlib import Path

import pandas as pd

SERVICES = {"condoms": 0.3, "lube": 0.2, "prep": 0.08, "sti": 0.18, "counselling": 0.25}
AGREEMENT = {
    "strongly_disagree": ("Strongly disagree", "Pas du tout d'accord"),
    "disagree": ("Disagree", "Pas d'accord"),
    "neutral": ("Neither agree nor disagree", "Ni d'accord ni pas d'accord"),
    "agree": ("Agree", "D'accord"),
    "strongly_agree": ("Strongly agree", "Tout à fait d'accord"),
}
MOOD = {
    "mood1": ("Lost interest in things", "Perte d'intérêt"),
    "mood2": ("Felt low", "Tristesse"),
    "mood3": ("Slept badly", "Mauvais sommeil"),
    "mood4": ("Felt tired", "Fatigue"),
    "mood5": ("Ate too little or too much", "Appétit perturbé"),
    "mood6": ("Felt like a failure", "Sentiment d'échec"),
    "mood7": ("Could not concentrate", "Difficulté à se concentrer"),
    "mood8": ("Felt slow or restless", "Lenteur ou agitation"),
    "mood9": ("Felt hopeless", "Perte d'espoir"),
}
VIEWS = {
    "respect": ("Clinic staff treat me with respect", "Le personnel de santé me respecte"),
    "secret": ("My results stay confidential", "Mes résultats restent confidentiels"),
    "hours": ("The clinic's hours suit me", "Les horaires du centre me conviennent"),
    "safe": ("I feel safe at work", "Je me sens en sécurité au travail"),
    "support": ("I can count on my peers", "Je peux compter sur mes pairs"),
}
CHOICES = {
    "yn": {"yes": ("Yes", "Oui"), "no": ("No", "Non"), "refused": ("Refused", "Refus")},
    "site": {
        "north": ("North", "Nord"),
        "harbour": ("Harbour", "Port"),
        "hills": ("Hills", "Collines"),
    },
    "venue": {"bar": ("Bar", "Bar"), "street": ("Street", "Rue")},
    "result": {"negative": ("Negative", "Négatif"), "positive": ("Positive", "Positif")},
    "school": {
        "none": ("No schooling", "Sans scolarité"),
        "primary": ("Primary", "Primaire"),
        "secondary": ("Secondary", "Secondaire"),
        "higher": ("Higher", "Supérieur"),
    },
    "service": {
        "condoms": ("Condoms", "Préservatifs"),
        "lube": ("Lubricant", "Lubrifiant"),
        "prep": ("PrEP", "PrEP"),
        "sti": ("STI treatment", "Traitement des IST"),
        "counselling": ("Counselling", "Conseil"),
        "none": ("None of these", "Aucun"),
    },
    "often": {
        "0": ("Not at all", "Jamais"),
        "1": ("Several days", "Plusieurs jours"),
        "2": ("More than half the days", "Plus de la moitié des jours"),
        "3": ("Nearly every day", "Presque tous les jours"),
        "98": ("Refused", "Refus"),
    },
    "agree": AGREEMENT,
}
_YES_NO = "select_one yn"
# Each group's name and labels, and each of its questions' type, name and labels.
_GROUPS = {
    ("entry", "Enrolment", "Inclusion"): [
        ("select_one site", "site", "Site", "Site"),
        ("text", "interviewer", "Interviewer", "Enquêteur"),
        (_YES_NO, "is_seed", "Is this person a seed?", "Cette personne est-elle une graine ?"),
        ("text", "coupon_in", "Coupon brought", "Coupon apporté"),
    ],
    ("person", "Background", "Caractéristiques"): [
        ("date", "born", "Date of birth", "Date de naissance"),
        ("integer", "age", "Age in years", "Âge en années"),
        ("select_one school", "education", "Highest schooling", "Niveau d'études"),
        ("select_one venue", "venue", "Usual place of work", "Lieu de travail habituel"),
        ("integer", "income", "Income last month", "Revenu du mois dernier"),
    ],
    ("network", "Network", "Réseau"): [
        ("integer", "known", "Peers known", "Pairs connus"),
        ("integer", "adults", "Adult peers known", "Pairs adultes connus"),
        ("integer", "seen_30_days", "Peers seen in 30 days", "Pairs vus en 30 jours"),
    ],
    ("risk", "Behaviour", "Comportements"): [
        (_YES_NO, "sex_6m", "Had sex in the last 6 months", "Rapport sexuel depuis 6 mois"),
        (_YES_NO, "condom_last", "Used a condom at last sex", "Préservatif au dernier rapport"),
        (_YES_NO, "injected", "Ever injected drugs", "Injection de drogues"),
    ],
    ("hiv", "Testing and treatment", "Dépistage et traitement"): [
        (_YES_NO, "ever_tested", "Ever tested for HIV", "Dépistage du VIH déjà fait"),
        ("select_one result", "last_result", "Result of the last test", "Dernier résultat"),
        (_YES_NO, "on_art", "Takes antiretroviral treatment", "Prend un traitement antirétroviral"),
    ],
    ("size", "Population size", "Taille de la population"): [
        (_YES_NO, "got_object", "Received the key ring", "A reçu le porte-clés"),
        (_YES_NO, "used_centre", "Used the drop-in centre", "A fréquenté le centre d'accueil"),
    ],
    ("care", "Services", "Services"): [
        ("select_multiple service", "services", "Services received", "Services reçus"),
    ],
    ("mood", "Mood", "Humeur"): [("select_one often", name, *each) for name, each in MOOD.items()],
    ("views", "Views", "Opinions"): [
        ("select_one agree", name, *each) for name, each in VIEWS.items()
    ],
    ("exit", "Coupons", "Coupons"): [
        ("text", f"coupon_out{at}", f"Coupon {at} handed out", f"Coupon {at} remis")
        for at in (1, 2, 3)
    ],
}
_RELEVANT = {
    "condom_last": "${sex_6m} = 'yes'",
    "last_result": "${ever_tested} = 'yes'",
    "on_art": "${last_result} = 'positive'",
}


def write_form(path: Path) -> None:
    labels = ["label::English (en)", "label::Français (fr)"]
    rows = [(name, name, "", "") for name in ("start", "end", "today", "deviceid")]
    for group, questions in _GROUPS.items():
        rows += [("begin_group", *group), *questions, ("end_group", "", "", "")]
    survey = pd.DataFrame(rows, columns=["type", "name", *labels])
    survey["relevant"] = survey["name"].map(_RELEVANT)
    answers = [(name, code, *each) for name, own in CHOICES.items() for code, each in own.items()]
    choices = pd.DataFrame(answers, columns=["list_name", "name", *labels])
    with pd.ExcelWriter(path) as book:
        survey.to_excel(book, sheet_name="survey", index=False)
        choices.to_excel(book, sheet_name="choices", index=False)
