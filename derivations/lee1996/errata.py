"""The 27 entries of the errata sheet. One that has a patch is worded there."""

from symbounds.calculus import Correction

MATHEMATICAL, NOTATIONAL, EDITORIAL = "mathematical", "notational", "editorial"
ALREADY_MADE = " The transcription already has the corrected form."

SHEET = (
    Correction("5", "line -14", EDITORIAL, [], "Adds a reference to Alon et al. (1993)."),
    Correction(
        "15",
        "Section 2.2",
        NOTATIONAL,
        [],
        "The sinusoidal basis functions lose an offset v_0, which their formulas never use.",
    ),
    Correction(
        "16",
        "line 2",
        EDITORIAL,
        [],
        "Remarks that the sup norm of a bounded measurable function is usually an essential one.",
    ),
    Correction("21", "Table 3.2", MATHEMATICAL, ["table-3.2"]),
    Correction("24", "line 3", EDITORIAL, ["sec-3.2.1"]),
    Correction("25, 26", "lines 8 and 13", MATHEMATICAL, ["sec-3.2.2", "sec-3.2.3"]),
    Correction(
        "28",
        "line -5",
        EDITORIAL,
        [],
        "The fat-shattering bound quoted from Gurvits and Koiran covers sigmoidal units too.",
    ),
    Correction(
        "32",
        "",
        EDITORIAL,
        ["thm-4.4"],
        "Credits Devroye and Lugosi (1995) and Simon (1993) with a lower bound of order "
        "1/epsilon^2 for the proper agnostic learning of two or more {0, 1}-valued functions.",
    ),
    Correction("32", "line -1", MATHEMATICAL, ["lem-4.5"]),
    Correction("32", "line -10", MATHEMATICAL, ["lem-4.5"]),
    Correction("41", "Theorem 5.2", MATHEMATICAL, ["thm-5.2", "cor-5.3", "cor-5.4"]),
    Correction(
        "43",
        "line 7",
        NOTATIONAL,
        ["lem-5.7"],
        "The mean of k functions divides by k, not by n." + ALREADY_MADE,
    ),
    Correction(
        "43",
        "Equation (5.1)",
        NOTATIONAL,
        ["lem-5.7"],
        "The class of means is built on G, so its superscript loses a 1.",
    ),
    Correction("43", "line -9", NOTATIONAL, ["lem-5.7"], "The same superscript, in the proof."),
    Correction(
        "44",
        "line -10",
        EDITORIAL,
        ["cor-5.4", "thm-4.4"],
        "The comparison with proper learning rests on the lower bound of Theorem 4.4 as well.",
    ),
    Correction("51", "line 10", MATHEMATICAL, ["thm-6.1"]),
    Correction(
        "53",
        "lines 4 and 8",
        NOTATIONAL,
        ["fig-6.1"],
        "Closes a bracket in each of SUBLEARN's two new observations." + ALREADY_MADE,
    ),
    Correction(
        "53",
        "line -7",
        EDITORIAL,
        ["thm-6.3"],
        "Drops the sentence that names the conditional expectation f.",
    ),
    Correction("54", "line 10", MATHEMATICAL, ["thm-6.3"]),
    Correction(
        "58", "line -3", EDITORIAL, ["thm-6.7"], "Defines f and d_f before the proof uses them."
    ),
    Correction(
        "59",
        "line 15",
        EDITORIAL,
        ["thm-6.7"],
        "Gives each call of the learner the confidence 1 - delta/(2k), and defers its accuracy.",
    ),
    Correction(
        "61",
        "line -6",
        NOTATIONAL,
        ["thm-6.12"],
        "Supplies the classes G_n over which a union runs." + ALREADY_MADE,
    ),
    Correction("83", "line -6", NOTATIONAL, ["thm-3.6"]),
    Correction("84", "Equation (A.1)", NOTATIONAL, ["thm-A.1"], changes_nothing=True),
    Correction("91", "lines -2 and -1", MATHEMATICAL, ["lem-A.12"]),
    Correction(
        "93",
        "line -10",
        EDITORIAL,
        ["thm-A.14", "cor-A.15"],
        "It is Corollary A.15, not the theorem before it, that follows from Alon et al. (1993).",
    ),
    Correction("102", "line -3", MATHEMATICAL, ["lem-B.7"]),
)
