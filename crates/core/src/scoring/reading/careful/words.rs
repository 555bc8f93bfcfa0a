//! The words that tell an answer from a mere mention. Mostly English, with "answer" in some other languages.

/// Names the answer wherever it stands.
pub fn is_answer(word: &str) -> bool {
    matches!(
        word,
        "answer"
            | "answers"
            | "ans"
            | "boxed"
            | "prediction"
            | "verdict"
            | "réponse"
            | "réponses"
            | "respuesta"
            | "respuestas"
            | "resposta"
            | "risposta"
            | "antwort"
            | "antwoord"
            | "ответ"
            | "答"
            | "案"
            | "解"
            | "답"
    )
}

/// Names the answer only when it is the right, best or final one.
pub fn is_option(word: &str) -> bool {
    matches!(
        word,
        "option"
            | "options"
            | "choice"
            | "choices"
            | "letter"
            | "letters"
            | "selection"
            | "response"
            | "guess"
            | "match"
            | "statement"
            | "statements"
            | "opción"
            | "项"
    )
}

pub fn is_choosing(word: &str) -> bool {
    matches!(
        word,
        "pick"
            | "picked"
            | "picking"
            | "choose"
            | "chose"
            | "chosen"
            | "choosing"
            | "select"
            | "selected"
            | "selecting"
            | "go"
            | "going"
            | "opt"
            | "vote"
            | "settle"
            | "conclusion"
            | "选"
            | "選"
    )
}

pub fn is_believing(word: &str) -> bool {
    matches!(
        word,
        "think" | "believe" | "say" | "guess" | "conclude" | "lean" | "leaning" | "sure" | "certain"
    )
}

pub fn is_concluding(word: &str) -> bool {
    matches!(
        word,
        "so" | "therefore"
            | "thus"
            | "hence"
            | "finally"
            | "overall"
            | "ultimately"
            | "leaves"
            | "leaving"
            | "it"
            | "that"
            | "but"
            | "actually"
            | "此"
            | "故"
            | "以"
            | "donc"
            | "also"
    )
}

pub fn is_linking(word: &str) -> bool {
    matches!(
        word,
        "is" | "are"
            | "was"
            | "were"
            | "be"
            | "seems"
            | "seem"
            | "appears"
            | "appear"
            | "looks"
            | "remains"
            | "include"
            | "est"
            | "sont"
            | "es"
            | "son"
            | "é"
            | "è"
            | "ist"
            | "lautet"
            | "是"
            | "为"
            | "為"
            | "は"
            | "은"
    )
}

/// May stand between a cue and what it points at.
pub fn is_filler(word: &str) -> bool {
    matches!(
        word,
        "the"
            | "a"
            | "an"
            | "to"
            | "with"
            | "for"
            | "on"
            | "would"
            | "will"
            | "should"
            | "must"
            | "has"
            | "have"
            | "can"
            | "do"
            | "does"
            | "did"
            | "isn"
            | "aren"
            | "wasn"
            | "doesn"
            | "don"
            | "most"
            | "likely"
            | "probably"
            | "clearly"
            | "definitely"
            | "certainly"
            | "obviously"
            | "indeed"
            | "then"
            | "here"
            | "both"
            | "all"
            | "still"
            | "really"
            | "simply"
            | "like"
            | "towards"
            | "toward"
            | "either"
            | "1"
            | "la"
            | "die"
            | "correcte"
            | "correcta"
            | "correta"
            | "corretta"
            | "择"
            | "应"
            | "该"
            | "え"
    )
}

pub fn is_article(word: &str) -> bool {
    matches!(word, "a" | "an" | "the")
}

pub fn is_negation(word: &str) -> bool {
    matches!(
        word,
        "not"
            | "no"
            | "never"
            | "neither"
            | "nor"
            | "cannot"
            | "without"
            | "than"
            | "unlike"
            | "except"
            | "excluding"
            | "exclude"
            | "excludes"
            | "eliminate"
            | "eliminates"
            | "eliminating"
            | "reject"
            | "discard"
            | "lacks"
            | "lack"
            | "absence"
            | "opposed"
            | "pas"
            | "nicht"
            | "不"
            | "非"
            | "没"
            | "除"
    )
}

/// Negations of two words.
pub fn sets_aside(first: &str, second: &str) -> bool {
    matches!(
        (first, second),
        ("instead", "of") | ("rule" | "rules" | "ruled" | "ruling", "out") | ("apart", "from")
    )
}

pub fn is_approving(word: &str) -> bool {
    matches!(
        word,
        "correct"
            | "right"
            | "best"
            | "true"
            | "final"
            | "my"
            | "appropriate"
            | "accurate"
            | "suitable"
            | "fitting"
            | "likely"
            | "plausible"
            | "closest"
            | "better"
            | "fits"
            | "fit"
            | "matches"
            | "applies"
            | "apply"
            | "正"
    )
}

pub fn is_disapproving(word: &str) -> bool {
    matches!(
        word,
        "wrong"
            | "incorrect"
            | "false"
            | "unlikely"
            | "less"
            | "least"
            | "too"
            | "ruled"
            | "excluded"
            | "eliminated"
            | "distractor"
            | "distractors"
            | "absent"
            | "inaccurate"
            | "implausible"
            | "irrelevant"
            | "other"
            | "impossible"
            | "错"
    )
}

/// Makes what follows a possibility, or someone's earlier thought.
pub fn is_doubting(word: &str) -> bool {
    matches!(
        word,
        "if" | "unless"
            | "whether"
            | "might"
            | "may"
            | "could"
            | "maybe"
            | "perhaps"
            | "possibly"
            | "possible"
            | "initially"
            | "initial"
            | "thought"
            | "tempting"
            | "suppose"
            | "otherwise"
    )
}

/// Takes back what was said before.
pub fn is_correcting(word: &str) -> bool {
    matches!(
        word,
        "wait"
            | "actually"
            | "correction"
            | "reflection"
            | "reconsidering"
            | "reconsider"
            | "sorry"
            | "mistake"
            | "oops"
            | "mean"
            | "meant"
    )
}

/// Starts a clause that an earlier "not" or "if" has no hold on.
pub fn is_turning(word: &str) -> bool {
    matches!(
        word,
        "but" | "however" | "so" | "therefore" | "thus" | "hence" | "because" | "yet" | "此" | "故"
    )
}

/// Joins options into a list.
pub fn is_joining(word: &str) -> bool {
    matches!(
        word,
        "and" | "also" | "as" | "well" | "plus" | "nor" | "et" | "und" | "y" | "和" | "与" | "及" | "と"
    )
}

pub fn is_or(word: &str) -> bool {
    matches!(word, "or" | "ou" | "oder" | "vs" | "versus" | "或" | "者")
}

/// Follows the letter A, and never the article.
pub fn cannot_follow_article(word: &str) -> bool {
    is_linking(word) && word != "son"
        || is_joining(word) && word != "well"
        || is_or(word)
        || matches!(
            word,
            "because"
                | "since"
                | "would"
                | "fits"
                | "matches"
                | "describes"
                | "does"
                | "doesn"
                | "isn"
                | "has"
                | "could"
                | "might"
                | "should"
                | "cannot"
                | "but"
                | "given"
                | "based"
                | "due"
                | "with"
                | "for"
        )
}

/// Says that there is no answer to give.
pub fn is_refusal(first: &str, second: &str) -> bool {
    matches!(first, "unable" | "unclear" | "insufficient" | "unsure")
        || matches!((first, second), ("none", "of") | ("无", "法"))
        || matches!(first, "not" | "cannot")
            && matches!(
                second,
                "tell" | "determine" | "answer" | "know" | "sure" | "decide" | "enough" | "say"
            )
}
