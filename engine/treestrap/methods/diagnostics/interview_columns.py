"""What forms call the columns that are about the interview. The lists are model-made."""

DEVICE = r"device|simserial|subscriberid|phonenumber|formversion|formdef|reviewstate"
INTERVIEWER = (
    r"interviewer|enumerator|data.?collector|surveyor|enqu[eê]teu?r|entrevistador|encuestador"
    r"|інтерв.?юер|интервьюер|username|submitter|submitted.?by"
)
# These two are matched against the last part of a name, so that "art_start" is not taken.
START = r"(interview.?|time.?)?(start|begin|d[ée]but|inicio|початок)(.?(time|date))?"
END = r"(interview.?|time.?)?(end|finish|fin|кінець)(.?(time|date))?"
