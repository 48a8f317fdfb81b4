"""Portuguese: hyphenated pronouns, contractions, the future subjunctive and older spellings."""

from collections.abc import Iterator
from itertools import count

import regex

from lexsub_engine.languages.morphology import Reading
from lexsub_engine.languages.romance import Romance
from lexsub_engine.languages.romance_grammar import (
    Grammar,
    paradigms,
    without_accents,
    word_set,
)
from lexsub_engine.languages.romance_pronouns import Pronouns
from lexsub_engine.languages.romance_sentence import Sentence
from lexsub_engine.languages.romance_weights import LIKELY, RULED_OUT
from lexsub_engine.target import Target

_PRONOUN = r"(?:me|te|se|[nv]os?|lhes?|(?:[lnmt]|lh)?[oa]s?)"
_FUTURE_ENDING = r"ei|ás?|emos|ão|ias?|íamos|iam"
_WITH_CLITICS = regex.compile(rf"(\w+)-({_PRONOUN}(?:-{_PRONOUN})?)(?:-({_FUTURE_ENDING}))?")
_FUTURE = regex.compile(rf"(\w+r)({_FUTURE_ENDING})")
_OBJECT = regex.compile(r"[oa]s?")
_STRESSED = {"a": "á", "e": "ê", "o": "ô"}
_BEFORE_1990 = {"ü": "u", "éi": "ei", "ói": "oi", "ôo": "oo", "êe": "ee", "[cp](?=[tç])": ""}
_OPENS_FUTURE = word_set("se quando enquanto quem que como onde conforme quanto caso")
_IRREGULAR_COMPARISON = word_set("bom mau grande")
_DRAWS_PRONOUN = word_set(
    "não nunca jamais nem já também ainda só sempre talvez tudo nada ninguém alguém todos todas"
)
_OPENS_CLAUSE = word_set("que quem qual quais porque embora quando enquanto onde como se caso")
_EUROPEAN = 2
# Grammar and everyday words that the pack has no mark for, and spellings from before 1990.
_BRAZILIAN_CUES = regex.compile(
    r"\b(?:est(?:ou|á|ão|amos|avam?) \w+ndo|(?<=^|[.!?] )me|conosco|pra|celular(?! \w+[ai]l)"
    r"|r(?=\$)|\w*(?:ü|éia)\w*|café da manhã)\b"
)
_EUROPEAN_CUES = regex.compile(
    r"\b(?:(?:est(?:ou|ás?|ão|amos|avam?|ive|eve)|and(?:o|am?)) a (?!par\b)\w+[aei]r|\w{2,}ámos"
    r"|connosco|pequeno-almoço|casa de banho|acç\w+|act(?:ual|iv|or|os?\b)\w*"
    r"|(?:dir|obj|proj|ef|corr|col|sel|el)ec[tç]\w+|óptim\w+|exact\w+|adop[tç]\w+)\b"
)
_IN_PORTUGAL = (
    ("VERB:preterite.1pl", regex.compile(r"(?<=^\w+)amos\b"), "ámos"),
    ("VERB:participle", regex.compile(r"(?<=^aceit)[oa]"), "e"),
    ("VERB:participle", regex.compile(r"(?<=^peg)(?=[oa]s?$)"), "ad"),
)
_FUSING = (
    "o a os as um uma uns umas ele ela eles elas este esta estes estas isto esse essa esses essas "
    "isso aquele aquela aqueles aquelas aquilo outro outra outros outras"
).split()
_FUSED = {
    **{f"d{word}": ("de", word) for word in _FUSING},
    **{f"n{word}": ("em", word) for word in _FUSING},
    **{f"pel{word}": ("por", word) for word in _FUSING[:4]},
    **{f"à{word[1:]}": ("a", word) for word in _FUSING if word.startswith("a")},
    **{f"a{word}": ("a", word) for word in ("o", "os")},
}


class Portuguese(Romance):
    lead_in = "E"
    abbreviations = word_set(
        "sr sra srta srs dr dra prof profa eng exmo exma pág págs art cap vol fig ex av aprox n p d"
    )
    grammar = Grammar(
        articles=paradigms(
            "o a os as, do, no, ao à aos às, pelo, um uma uns umas, num numa nuns numas,"
            "dum duma duns dumas, este esta estes estas, deste desta destes destas,"
            "neste nesta nestes nestas, esse essa esses essas, desse dessa desses dessas,"
            "nesse nessa nesses nessas, aquele aquela aqueles aquelas, cujo, quanto, noutro,"
            "daquele daquela daqueles daquelas, naquele naquela naqueles naquelas,"
            "àquele àquela àqueles àquelas, algum alguma alguns algumas, nenhum nenhuma - -,"
            "cada cada - -, qualquer qualquer quaisquer quaisquer"
        ),
        quantifiers=paradigms(
            "outro, muito, pouco, tanto, nosso, vosso, meu minha meus minhas, teu tua teus tuas,"
            "seu sua seus suas, - - vários várias, - - dois duas, - - duzentos duzentas,"
            "- - trezentos trezentas, - - quatrocentos quatrocentas, - - quinhentos quinhentas,"
            "- - seiscentos seiscentas, - - setecentos setecentas, - - oitocentos oitocentas,"
            "- - novecentos novecentas, tal tal tais tais"
        ),
        totals=paradigms("todo, - - ambos ambas"),
        partitives=paradigms(
            "um uma uns umas, num numa nuns numas, algum alguma alguns algumas, outro, muito,"
            "nenhum nenhuma - -, - - dois duas, pouco, vário, quanto"
        ),
        pronouns={
            **dict.fromkeys(["ele", "dele", "nele", "isto", "isso", "aquilo", "tudo"], ("m", "sg")),
            **dict.fromkeys(["ela", "dela", "nela"], ("f", "sg")),
            **dict.fromkeys(["eles", "deles", "neles"], ("m", "pl")),
            **dict.fromkeys(["elas", "delas", "nelas"], ("f", "pl")),
        },
        reflexives={"me": "1sg", "te": "2sg", "se": "3", "nos": "1pl"},
        object_pronouns=word_set("o a os as nos"),
        datives=word_set("lhe lhes"),
        numerals=word_set(
            "três quatro cinco seis sete oito nove dez onze doze treze catorze quinze vinte trinta "
            "quarenta cinquenta sessenta setenta oitenta noventa cem mil"
        ),
        prepositions=word_set(
            "a após até com contra de desde durante em entre para pra perante por sem sob sobre"
        ),
        governed=word_set("a com contra de em por sobre"),
        fused=_FUSED,
        of=word_set("de dos das destes destas desses dessas daqueles daquelas"),
        agents=word_set("por pelo pela pelos pelas"),
        coordinators=word_set("e ou nem mas"),
        subordinators=word_set("que porque mas embora quando enquanto pois onde como"),
        degrees=word_set("mais menos muito tão não"),
        comparatives=word_set("melhor pior maior menor muito"),
        own_comparatives=word_set("melhor pior maior menor"),
        subjects=word_set("eu tu ele ela você nós eles elas vocês"),
        copulas=word_set("ser estar parecer ficar permanecer continuar tornar sentir"),
        auxiliaries=word_set("ter haver"),
        perfect_tag="VERB:perfect",
        helpers=word_set("ter haver estar ir poder dever querer costumar continuar voltar acabar"),
        other_gender={
            "capital": word_set("cidade metrópole sede"),
            "rádio": word_set("emissora estação"),
            "lotação": word_set("capacidade ocupação"),
            "corte": word_set("redução diminuição incisão golpe ferida interrupção talho"),
            "cura": word_set("padre sacerdote pároco"),
            "moral": word_set("ânimo"),
        },
        without_pronoun={
            "ir": word_set("sair partir desaparecer"),
            "passar": word_set("acontecer ocorrer suceder decorrer"),
            "dar": word_set("acontecer ocorrer"),
            "tratar": word_set("consistir"),
        },
        men=word_set("homem homens pai pais rapaz rapazes indivíduo indivíduos"),
        marks_people=False,
        times=word_set("dia semana mês ano manhã tarde noite verão inverno vez vezes"),
    )

    def variety_votes(self, around: str) -> tuple[float, float]:
        """The pack marks far more words as Brazilian, and less surely, so each counts for less."""
        brazilian, european = super().variety_votes(around)
        return (
            brazilian / 2 + len(_BRAZILIAN_CUES.findall(around)),
            european + len(_EUROPEAN_CUES.findall(around)),
        )

    def spelled(self, target: Target, form: int) -> str:
        word = self.lexicon.text(form)
        for tag, brazilian, european in _IN_PORTUGAL:
            is_affected = self.lexicon.tag(form).startswith(tag) and brazilian.search(word)
            if is_affected and self.variety(target) == _EUROPEAN:
                return brazilian.sub(european, word)
        return word

    def plain_readings(self, word: str) -> list[Reading]:
        found = super().plain_readings(word)
        for old, new in _BEFORE_1990.items():
            if not found and (respelled := regex.sub(old, new, word)) != word:
                found = super().plain_readings(word := respelled)
        return found

    def detach(self, word: str) -> Iterator[tuple[str, str]]:
        if parts := _WITH_CLITICS.fullmatch(word):
            host, clitics, ending = parts[1], parts[2], parts[3] or ""
            plain = host[:-1] + without_accents(host[-1])
            verbs = [own + lost + ending for own in (host, plain) for lost in ("", "r", "s", "z")]
            for own in dict.fromkeys((clitics, regex.sub(r"^[ln](?=[oa]s?$)", "", clitics))):
                yield from ((verb, own) for verb in dict.fromkeys(verbs))

    def attach(self, verb: str, tag: str, clitics: str) -> str | None:
        """Usá-lo, fazem-no, and inside the future: usá-lo-ei."""
        if not tag.startswith("VERB") or "participle" in tag or clitics.startswith(("lo", "la")):
            return None
        ending = ""
        if tag.startswith(("VERB:future.", "VERB:conditional")) and (
            own := _FUTURE.fullmatch(verb)
        ):
            verb, ending = own[1], f"-{own[2]}"
        if _OBJECT.fullmatch(clitics):
            if verb.endswith(("r", "z")):
                is_hiatus = regex.search(r"(?:[aeo]|(?<![gq])u)i.$", verb)
                vowel = "í" if is_hiatus else _STRESSED.get(verb[-2], verb[-2])
                verb, clitics = verb[:-2] + vowel, f"l{clitics}"
            elif verb.endswith("s"):
                verb, clitics = regex.sub("n$", "m", verb[:-1]), f"l{clitics}"
            elif verb.endswith(("m", "ão", "õe")):
                clitics = f"n{clitics}"
        elif clitics in ("no", "na", "nas"):
            return None
        elif clitics == "nos" and verb.endswith("mos"):
            verb = verb[:-1]
        return f"{verb}-{clitics}{ending}"

    def with_reflexive(self, sentence: Sentence, verb: str, tag: str, pronoun: str) -> str | None:
        """After the verb, as both varieties allow, unless a word before it draws the pronoun."""
        start = next(at for at in count(-1, -1) if sentence[at].kind == "MARK")
        clause = {sentence[at].text for at in range(start, 0)}
        if sentence[-1].text in _DRAWS_PRONOUN or clause & _OPENS_CLAUSE:
            return f"{pronoun} {verb}"
        return None if "subjunctive" in tag else self.attach(verb, tag, pronoun)

    def may_be_conjunction(self, pronouns: Pronouns) -> bool:
        """It means "if" in "se chover" and "não sei se muda"."""
        if pronouns.first != "se" or not pronouns.at:
            return False
        before = pronouns.sentence[pronouns.at - 1]
        is_helped = "infinitive" in pronouns.tag and (
            before.verbs & self.grammar.helpers or before.text in self.grammar.prepositions
        )
        follows_subject = before.kind in ("NOUN", "NAME") or before.text in (
            self.grammar.subjects | _DRAWS_PRONOUN | {"que"}
        )
        is_conditional = "_subjunctive" in pronouns.tag or "infinitive" in pronouns.tag
        return not is_helped and (is_conditional or not follows_subject)

    def weight(self, sentence: Sentence, reading: Reading) -> float:
        if "future_subjunctive" not in self.lexicon.tag(reading.form):
            return super().weight(sentence, reading)
        return (
            LIKELY**2 if not reading.clitics and self._is_in_future_clause(sentence) else RULED_OUT
        )

    def adjust(self, sentence: Sentence, word: str, form: int, fixed: dict[int, str]) -> bool:
        return not (sentence[-1].text == "mais" and self._lemma(form) in _IRREGULAR_COMPARISON)

    def _is_in_future_clause(self, sentence: Sentence) -> bool:
        """Tells "quando ele chegar", which becomes "vier", from "para ele chegar"."""
        for at in range(-1, -7, -1):
            word, before = sentence[at], sentence[at - 1]
            if word.text in _OPENS_FUTURE:
                is_governed = before.kind == "VERB" or before.text in self.grammar.prepositions
                if word.text in ("se", "que", "como", "onde") and is_governed:
                    return False
                return word.text != "se" or at < -1 or before.kind not in ("NAME", "ADV")
            is_preposition = word.text in self.grammar.prepositions and word.text != "de"
            if word.kind in ("VERB", "MARK") or (is_preposition and word.kind != "DET"):
                return False
            if at == -1 and word.text in self.grammar.prepositions | self.grammar.contractions:
                return False
        return False
