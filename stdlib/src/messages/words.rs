//! Messages about words outside the lexicon.

catalogue! {
    UNKNOWN_WORD = Error "ace/unknown-word",
        "The word is in no lexicon and may not be guessed. Correct it, declare it in a lexicon, or \
         give it a class with a prefix such as `n:` or `v:`. Words such as \"very\", \"never\" and \
         \"only\" are never guessed, because ACE would ignore their logic.",
        Ace("Every order is very urgent.");
    GUESS_AMBIGUOUS = Error "ace/guess-ambiguous",
        "The sentence can be read in two ways, because a word that no lexicon declares can have two \
         classes, frames or genders. acec does not pick the likelier one. The help shows each \
         reading, with the lexicon entry or the prefix that selects it.",
        Ace("A patient still waits.");
    GUESS_CONFLICT = Error "ace/guess-conflict",
        "A guessed word has one class in a text, and a guessed noun is a person or a thing. This \
         one is used in two ways, which is often a slip. If both are meant, declare the word.",
        Ace("A clerk owns a zorp. The clerk zorps.");
    TOO_AMBIGUOUS = Error "ace/too-ambiguous",
        "The sentence has so many undeclared words that acec gave up checking that it has only one \
         reading. Split it, or declare its words: `acec check --emit-lexicon` prints the entries \
         of the parts.",
        Described("One sentence of thousands of words, none of them declared.");
    GUESSED = Warning "ace/w-guessed",
        "The word is in no lexicon and not in the built-in vocabulary, so its class was taken from \
         its place in the sentence. Check its spelling. Declaring the entry in the help ends the \
         warning and changes nothing else.",
        Ace("Every blicket waits.");
    DID_YOU_MEAN = Warning "ace/w-did-you-mean",
        "The word is one letter from another word of its class. A misspelt word means something of \
         its own, so a rule that has it never applies. Correct it, or declare it.",
        Ace("Ann is a manager. Every manger signs a form.");
    GUESS_READING = Warning "ace/w-guess-reading",
        "The sentence has only one reading, but it uses an undeclared word in an unlikely way: a \
         plural as a singular, \"every month\" as an object, a unit as a noun, or a verb both \
         with and without a recipient.",
        Ace("A blickets waits.");
    LEMMA = Warning "ace/w-lemma",
        "The word can be a form of two words, and nothing in the text shows which. If the wrong one \
         was taken, other forms of the word will not match it. Declare the right one.",
        Ace("A form is snorsted by a clerk.");
    ING = Warning "ace/w-ing",
        "ACE has no progressive. \"Is waiting\" is read as \"is\" with an adjective, and has nothing \
         to do with \"waits\". Use the simple present.",
        Ace("Ann is waiting.");
    COMPOUND = Warning "ace/w-compound",
        "These two words are read as an adjective and a noun, but they are also known as one \
         hyphenated word, which means something else. Join them, or mark the adjective with `a:`.",
        Ace("Every gold-card is valid. Ann has a gold card.");
    NAME_GENDER = Warning "ace/w-name-gender",
        "A pronoun takes the nearest thing that can have its gender, and acec knows the gender of no \
         name. Something earlier fits as well. Declare the name, or repeat it.",
        Ace("Tom sees Ann. He waits.");
    MULTIWORD = Warning "ace/w-multiword",
        "Capitalised words in a row are read as one name, since the sentence has no other reading. \
         The first may only have its capital from starting the sentence. Backquotes or a lexicon \
         entry confirm the name.",
        Ace("Douglas Adams is a man.");
}
