"""Any text as LaTeX that compiles with no package, and an estimate of its width."""

import re
import unicodedata

CHARACTER_MACRO = r"\tickscopechar"
# pdfLaTeX stops at a character that the document has not set up, so such a one is shown by its code.
# Its default font encoding, OT1, also lacks letters such as ą and þ, which T1 has.
CHARACTER_MACRO_DEFINITION = r"""\providecommand{\tickscopechar}[2]{{%
  \ifdefined\Umathcode #1\else\ifcsname u8:\detokenize{#1}\endcsname
    \ifnum\pdfstrcmp{\encodingdefault}{OT1}=0 \fontencoding{T1}\selectfont\fi #1%
  \else[U+#2]\fi\fi}}"""

_GREEK = (
    "alpha beta gamma delta varepsilon zeta eta theta iota kappa lambda mu nu xi pi rho sigma tau "
    "upsilon varphi chi psi omega Gamma Delta Theta Lambda Xi Pi Sigma Phi Psi Omega"
)
_MATHS = dict(zip("αβγδεζηθικλμνξπρστυφχψωΓΔΘΛΞΠΣΦΨΩ", _GREEK.split(), strict=True)) | {
    "×": "times",
    "≤": "leq",
    "≥": "geq",
    "≠": "neq",
    "≈": "approx",
    "∞": "infty",
    "√": "surd",
}
_SIGNS = (
    {sign: f"\\{sign}" for sign in "&%$#_{}"}
    | {sign: f"{{{sign}}}" for sign in "[]*"}  # A row that starts with one would extend the `\\`.
    | {sign: f"$\\{name}$" for sign, name in _MATHS.items()}
    | {
        "\\": r"\textbackslash{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': r"\texttt{\char34}",
        "`": r"\textasciigrave{}",
        "–": "--",
        "−": "$-$",
    }
)
# Grave, acute, circumflex, tilde, diaeresis, ring, caron and cedilla.
_ORDINARY_ACCENT = re.compile("[A-Za-z][\u0300-\u0303\u0308\u030a\u030c\u0327]")
_LATIN_END = "\u017f"
_LIGATURE = re.compile(r"([-',])(?=\1)")
# A hyphen that starts a number, unlike those of "mcts-2" and "2024-05".
_MINUS = re.compile(r"(?<![^\s(\[=])-(?=\.?\d)")
_CODE_EMS = 5.2  # Of "[U+674E]".


def escape(text: str) -> str:
    text = _with_minus_signs(unicodedata.normalize("NFC", text))
    pieces = []
    for index, character in enumerate(text):
        pieces.append(_escape_character(character))
        if _LIGATURE.match(text, index):
            pieces.append("{}")
    return "".join(pieces)


def width_in_ems(text: str) -> float:
    """In Computer Modern. It errs on the wide side."""
    return sum(map(_character_ems, _with_minus_signs(text)))


def _with_minus_signs(text: str) -> str:
    return _MINUS.sub("−", text)


def _escape_character(character: str) -> str:
    if character in _SIGNS:
        return _SIGNS[character]
    if not character.isprintable():
        return " "
    decomposed = unicodedata.normalize("NFD", character)
    if character.isascii() or (character <= _LATIN_END and _ORDINARY_ACCENT.fullmatch(decomposed)):
        return character
    return f"{CHARACTER_MACRO}{{{character}}}{{{ord(character):04X}}}"


def _character_ems(character: str) -> float:
    if character > _LATIN_END and character not in _SIGNS:
        return _CODE_EMS
    if character in "MW—":
        return 1.05
    if character.isupper() or character in "mw%&#@+=<>×−" or character in _MATHS:
        return 0.8
    return 0.36 if character in " .,:;'()[]|-fijlrt" else 0.53
