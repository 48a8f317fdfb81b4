"""Portuguese: hyphenated pronouns, contractions, the future subjunctive and older spellings."""

from collections.abc import Iterator

import regex

from lexsub_engine.languages.morphology import Reading
from lexsub_engine.languages.romance import LIKELY, RULED_OUT, Romance
from lexsub_engine.languages.romance_grammar import (
    Grammar,
    paradigms,
    without_accents,
    word_set,
)
from lexsub_engine.languages.romance_sentence import Sentence

_PRONOUN = r"(?:me|te|se|[nv]os?|lhes?|(?:[lnmt]|lh)?[oa]s?)"
_FUTURE_ENDING = r"ei|ás?|emos|ão|ias?|íamos|iam"
_WITH_CLITICS = regex.compile(rf"(\w+)-({_PRONOUN}(?:-{_PRONOUN})?)(?:-({_FUTURE_ENDING}))?")
_FUTURE = regex.compile(rf"(\w+r)({_FUTURE_ENDING})")
_OBJECT = regex.compile(r"[oa]s?")
_STRESSED = {"a": "á", "e": "ê", "o": "ô"}
_BEFORE_1990 = {"ü": "u", "éi": "ei", "ói": "oi", "ôo": "oo", "êe": "ee", "[cp](?=[tç])": ""}
_OPENS_FUTURE = word_set("se quando enquanto quem que como onde conforme quanto caso")
_IRREGULAR_COMPARISON = word_set("bom mau grande")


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
        numerals=word_set(
            "três quatro cinco seis sete oito nove dez onze doze treze catorze quinze vinte trinta "
            "quarenta cinquenta sessenta setenta oitenta noventa cem mil"
        ),
        prepositions=word_set(
            "a após até com contra de desde durante em entre para pra perante por sem sob sobre"
        ),
        governed=word_set("a com contra de em por sobre"),
        contractions=word_set(
            "ao à aos às do da dos das no na nos nas pelo pela pelos pelas num numa nuns numas dum "
            "duma deste desta destes destas desse dessa desses dessas neste nesta nestes nestas "
            "nesse nessa nesses nessas daquele daquela daqueles daquelas naquele naquela naqueles "
            "naquelas àquele àquela àqueles àquelas noutro noutra noutros noutras"
        ),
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
    )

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

    def weight(self, sentence: Sentence, reading: Reading) -> float:
        if "future_subjunctive" not in self.lexicon.tag(reading.form):
            return super().weight(sentence, reading)
        return (
            LIKELY**2 if not reading.clitics and self._is_in_future_clause(sentence) else RULED_OUT
        )

    def adjust(self, sentence: Sentence, word: str, form: int, fixed: dict[int, str]) -> bool:
        lemma = self.lexicon.lemma(self.lexicon.form_entry[form])
        return not (sentence[-1].text == "mais" and lemma in _IRREGULAR_COMPARISON)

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
