//! The constructs of noun phrases, verb phrases and values.

table! {
    NAME_PROPER = "name/proper" Basic Drs,
        "A name. Two different names are never one thing.",
        ["Ann waits."] not ["A clerk waits."];
    INDIVIDUAL_TOP_LEVEL = "individual/top-level" Basic Drs,
        "A stated thing with no name. It is never known to differ from anything.",
        ["There is a clerk.", "Ann signs a contract."] not ["Ann is a clerk."];
    OBJECT_COUNT = "object/count" Basic Drs,
        "One thing that a countable noun describes.",
        ["Ann signs a contract."] not ["Ann drinks some water."];
    OBJECT_SOMETHING = "object/something" Basic Drs,
        "Something, somebody or a bare variable, which restrict nothing.",
        ["Ann signs something.", "Somebody waits."] not ["Ann signs a contract."];
    COPULA_NOUN = "copula/noun" Basic Drs,
        "The noun holds of the subject.",
        ["Ann is a clerk."] not ["Ann is busy."];
    COPULA_IDENTITY = "copula/identity" Basic Drs,
        "In a condition the two things are matched. Stated, it names an individual or is a check.",
        ["There is a clerk. The clerk is Ann."] not ["Ann is a clerk."];
    VERB_INTRANSITIVE = "verb/intransitive" Basic Drs,
        "A verb with a subject alone.",
        ["Ann waits."] not ["Ann knows Tom."];
    VERB_TRANSITIVE = "verb/transitive" Basic Drs,
        "A verb with one object, active or passive.",
        ["Ann knows Tom.", "Tom is known by Ann."] not ["Ann waits."];
    VERB_DITRANSITIVE = "verb/ditransitive" Basic Drs,
        "A verb with two objects.",
        ["Ann gives a key to Tom."] not ["Ann knows Tom."];
    ADJ_POSITIVE = "adj/positive" Basic Drs,
        "An adjective, before a noun or after \"is\".",
        ["Ann is busy.", "A busy clerk waits."] not ["Ann is taller than Tom."];
    ADJ_TRANSITIVE = "adj/transitive" Basic Drs,
        "An adjective with an object.",
        ["Ann is fond-of Tom."] not ["Ann is busy."];
    ADJ_COMPARISON = "adj/comparison" Basic Drs,
        "A relation of its own between the things compared. It is not transitive unless a rule says so.",
        ["Ann is taller than Tom.", "Ann is as tall as Tom."] not ["Ann is taller."];
    ADJ_COMPARATIVE = "adj/comparative" Basic Drs,
        "A comparative with no \"than\" is an adjective of its own.",
        ["Ann is taller."] not ["Ann is taller than Tom."];
    ADJ_SUPERLATIVE = "adj/superlative" Basic Drs,
        "A superlative is an adjective of its own.",
        ["Ann is tallest."] not ["Ann is tall."];
    OF_RELATION = "of/relation" Basic Drs,
        "An of-phrase, genitive or possessive. It stays with its noun.",
        ["Ann is a manager of Tom.", "Tom's manager waits."] not ["Ann is a manager."];
    DATA_STRING = "data/string" Basic Drs,
        "A string. Strings order by code point.",
        ["The title of Ann is \"Chief\"."] not ["The title of Ann is Chief."];
    DATA_INTEGER = "data/integer" Basic Drs,
        "A whole number of any size.",
        ["The age of Ann is 41."] not ["Ann owns 41 books."];
    DATA_REAL = "data/real" Basic Drs,
        "An exact decimal.",
        ["The price of Item1 is 2.5."] not ["The price of Item1 is 2."];
    DATA_MEASURED = "data/measured" Basic Drs,
        "A quantity. Those of one dimension compare and add exactly.",
        ["The weight of Item1 is 3 kg."] not ["The weight of Item1 is 3."];

    OBJECT_PLURAL_COUNT = "object/plural-count" Plural Drs,
        "Stated, a group of that size. In a condition, at least that many.",
        ["Ann owns 3 cars."] not ["Ann owns 1 car."];
    OBJECT_AT_LEAST = "object/at-least" Plural Drs,
        "A lower bound: \"at least\", \"more than\", \"exactly\", or \"some\" with a plural.",
        ["Ann owns at least 2 cars.", "Ann owns exactly 2 cars."] not ["Ann owns at most 2 cars."];
    OBJECT_AT_MOST = "object/at-most" Plural Drs,
        "An upper bound: \"at most\" or \"less than\". Stated, it is a check.",
        ["Ann owns at most 2 cars.", "Ann owns less than 2 cars."] not ["Ann owns 2 cars."];
    OBJECT_GROUP = "object/group" Plural Drs,
        "A group and its members. What is said of it is collective, unless \"each of\" comes first.",
        ["Ann and Tom wait.", "Each of 2 clerks waits."] not ["Ann waits and Tom waits."];
    GROUP_CONDITION_LIST = "group/condition-list" Plural Drs,
        "The phrase whose matches \"at most\", \"less than\" or \"exactly\" counts.",
        ["Exactly 2 clerks know Ann."] not ["At least 2 clerks know Ann."];

    OBJECT_MASS = "object/mass" Measure Drs,
        "A mass noun is one portion.",
        ["Ann drinks some water."] not ["Ann owns a car."];
    OBJECT_MEASURE = "object/measure" Measure Drs,
        "A group whose size is a quantity.",
        ["Ann buys 3 kg of rice."] not ["Ann buys some rice."];

    MOD_PP = "mod/pp" Modifier Drs,
        "A prepositional phrase. It stays with its statement, which also holds without it.",
        ["Ann works in Paris."] not ["Ann works."];
    MOD_ADVERB = "mod/adverb" Modifier Drs,
        "An adverb. It stays with its statement, which also holds without it.",
        ["Ann works quickly."] not ["Ann is quick."];
    MOD_ADVERB_DEGREE = "mod/adverb-degree" Modifier Drs,
        "A comparative or superlative adverb is an adverb of its own.",
        ["Ann works more quickly."] not ["Ann works quickly."];
    COPULA_LOCATED = "copula/located" Modifier Drs,
        "\"Is\" with one prepositional phrase and nothing else.",
        ["Ann is in Paris."] not ["Ann works in Paris."];
    COPULA_LOCATED_MANY = "copula/located-many" Modifier Drs,
        "\"Is\" with several prepositional phrases, which stay together.",
        ["Ann is in Paris on Monday."] not ["Ann is in Paris."];

    MODAL_CAN = "modal/can" Modal Drs,
        "A relation of its own. Nothing follows between it and the plain verb or another modal.",
        ["Ann can read File1.", "It is possible that Ann waits."] not ["Ann reads File1."];
    MODAL_MUST = "modal/must" Modal Drs,
        "A duty, and a relation of its own.",
        ["Ann must sign Contract1.", "Ann has to wait."] not ["Ann should wait."];
    MODAL_SHOULD = "modal/should" Modal Drs,
        "A recommendation, and a relation of its own.",
        ["Ann should wait."] not ["Ann must wait."];
    MODAL_MAY = "modal/may" Modal Drs,
        "A permission, and a relation of its own.",
        ["Ann may read File1."] not ["Ann can read File1."];

    SUB_THAT_CLAUSE = "sub/that-clause" Clause Drs,
        "A that-clause or infinitive. It is never asserted, and matches a clause that says at least as much.",
        ["Ann believes that Tom waits.", "Ann wants to wait."] not ["It is true that Tom waits."];

    FORMULA_COMPARE = "formula/compare" Arithmetic Drs,
        "An order between two values.",
        ["If the age of a clerk is N and N > 60 then the clerk is old."]
        not ["If the age of a clerk is N and N = 60 then the clerk is old."];
    FORMULA_IDENTITY = "formula/identity" Arithmetic Drs,
        "`=` matches or computes. `\\=` holds for different named things.",
        ["If X knows Y and X \\= Y then X is popular."] not ["If X knows Y then X is popular."];
    FORMULA_NON_NUMERIC = "formula/non-numeric" Arithmetic Drs,
        "A formula over a name, string, list or set.",
        ["If the code of an item is C and C < \"M\" then the item is old."]
        not ["If the code of an item is C and C < 5 then the item is old."];
    EXPR_ARITH = "expr/arith" Arithmetic Drs,
        "Exact arithmetic. A condition whose term has no value does not hold.",
        ["If the price of an item is P then the tax of the item is P / 5."]
        not ["If the price of an item is P then the tax of the item is P."];
    EXPR_CONCAT = "expr/concat" Arithmetic Drs,
        "`&` joins strings.",
        ["If the code of an item is C then the label of the item is \"No. \" & C."]
        not ["If the code of an item is C then the label of the item is C."];

    DATA_LIST = "data/list" Collection Drs,
        "A list. \"An element of\" a list is built in.",
        ["The route of Ann is [Paris, Rome]."] not ["The route of Ann is {Paris, Rome}."];
    DATA_SET = "data/set" Collection Drs,
        "A set. \"An element of\" a set is built in.",
        ["The team of Ann is {Tom, Sue}."] not ["The team of Ann is [Tom, Sue]."];
}
