"""The turns of phrase with which players hedge, correct or qualify an order, whatever the game."""

import re

CORRECTING = re.compile(
    r"\b(?:actually|edit(?:ed)?|correction|scratch that|belay that|make (?:that|it)|no,? wait"
    r"|wait(?:,? no|(?=[,.!]))|i meant?|(?:on )?second thoughts?|change of plans?|changed? my mind"
    r"|never ?mind|nvm)\b",
    re.IGNORECASE,
)
CHANGING = re.compile(
    r"\b(?:instead|rather|switch\w*|swap\w*|chang\w+|cancel\w*|oops|typo|only|other)\b", re.I
)
HEDGING = re.compile(
    r"\b(?:if|unless|otherwise|else|except|until|provided|assuming|wait|kidding|jk|reroll\w*|captain|whatever"
    r"|ignore|abort|belay|retract|stand down|disregard|scrap|strike that"
    r"|same|likewise|both|ditto|again|above|(?:next|last|previous) (?:round|turn))\b|[❌🚫⛔]",
    re.IGNORECASE,
)
INTENDING = re.compile(
    r"^\W*(?:then|also|and)\b|\b(?:(?:i|we)(?:['’]ll| will| want)|let['’]s|gonna"
    r"|going to|me too|him|['’]em)\b",
    re.I,
)
DENYING = re.compile(r"\b(?:no|nope|nah|not|never|dont|forget|maybe|but|or)\b|n['’]t\b", re.IGNORECASE)
_ELSE = (
    r"\b(?:or else|(?<!something )(?<!body )(?<!one )(?<!thing )else|otherwise|failing that|if not|or)\b"
    r"|(?<=[,;.(] )(?:but |and )?if [^,.;]{0,80}?"
    r"(?:dead|gone|destroyed|out of|cant|not|n['’]t|dies|down|blows|explodes|far)[^,.;]{0,80}?(?:,| then)"
)
FALLBACK = re.compile(
    rf"(?:{_ELSE})(?![^.!?]{{0,200}}\?)(.*?)(?={_ELSE}|[.!?)]|, (?:and|then) |$)", re.IGNORECASE
)
TAKING_BACK = re.compile(r"\b(?:scratch|belay|cancel|ignore|disregard) (?:that|the|my)\b", re.IGNORECASE)
AS_BEFORE = re.compile(r"\b(?:same (?:as|again|thing|orders?|plan)|ditto|as before)\b", re.IGNORECASE)
AS_OFFERED = re.compile(r"\b(?:defaults?|as (?:suggested|written|it stands)|the (?:form|suggest\w+))\b", re.I)
OUT_OF_CHARACTER = re.compile(r"\booc\b|\(\(", re.IGNORECASE)
TRYING = re.compile(
    r"(?<=\w )(?:tr(?:y|ies|ying)|attempt\w*|wants?|d like) to\b"
    r"(?! (?:know|ask|check|see|hear|say|look|be|work)\b)"
    r"|\b(?:stunt|something else|(?:crazy|mad|wild|odd|silly) idea|idea:)",
    re.IGNORECASE,
)
ASKING_LEAVE = re.compile(
    r"\b(?:can|could|may) (\w+) ([^?]{1,300})\?"
    r"(?=.*\b(?:if (?:so|yes|not|\w+ can)|allow\w*|legal|possible|that['’]s (?:what|my))\b)",
    re.I,
)
BY_WHOM = re.compile(r"(^|[,;.] | and )([^,;.]{1,80}?) (?:(?:with|for|by|from) |\()(\w+)\)?(?=[,;.]| and |$)")
FOR_GOOD = re.compile(
    r"\b(?:(?<!s )always|from now on|every (?:round|turn)|standing order|until further)", re.I
)
LEFT_TO_CAPTAIN = re.compile(
    r"\b(?:capt\w+|whatever|you (?:decide|choose|pick)|up to you|auto\w*|npc me)\b", re.I
)
_LEG = r"(?:\b[fblr] ?[0-9]+|\b(?:forward|ahead|back|left|right) [0-9]+)\b"
PATH = re.compile(
    rf"{_LEG}(?:(?:[ ,]|then|and|turn|go)*{_LEG})*|-?\b[0-9]{{1,3}}, ?-?[0-9]{{1,2}}\b(?: facing [a-z-]+)?",
    re.I,
)
