"""Small real checkpoints, for architectures whose published ones are large or out of reach."""

import random
import string

import pytest

SUBJECTS = ["the dog", "the cat", "a child", "the teacher"]
PREDICATES = ["eats the bread", "drinks the water", "reads a book", "opens the door"]
WORDS = sorted(set(" ".join([*SUBJECTS, *PREDICATES, "and big huge large gain it was"]).split()))
SMALL = {"hidden_size": 32, "intermediate_size": 64, "num_attention_heads": 4}


@pytest.fixture(scope="session")
def transformers():
    pytest.importorskip("sentence_transformers", reason="needs the papers extra")
    return pytest.importorskip("transformers")


@pytest.fixture(scope="session")
def word_pieces(transformers):
    letters = [f"{mark}{letter}" for letter in string.ascii_lowercase[1:] for mark in ("", "##")]
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", "##a", *WORDS, *letters]
    return transformers.BertTokenizer(vocab={token: row for row, token in enumerate(tokens)})


@pytest.fixture(scope="session")
def saved(transformers, tmp_path_factory):
    def save(model, tokenizer):
        folder = tmp_path_factory.mktemp(model.config.model_type)
        model.save_pretrained(folder)
        tokenizer.save_pretrained(folder)
        return str(folder)

    return save


@pytest.fixture(scope="session")
def small_bert(transformers, word_pieces, saved):
    transformers.set_seed(0)
    config = transformers.BertConfig(
        vocab_size=len(word_pieces), num_hidden_layers=2, initializer_range=0.2, **SMALL
    )
    return saved(transformers.BertForMaskedLM(config), word_pieces)


@pytest.fixture(scope="session")
def small_xlnet(transformers, saved):
    special = ["<unk>", "<s>", "</s>", "<cls>", "<sep>", "<pad>", "<mask>", "<eod>", "<eop>"]
    tokens = [*special, "▁", ".", *(f"▁{word}" for word in WORDS), *string.ascii_letters]
    tokenizer = transformers.XLNetTokenizer(vocab=[(token, -1.0) for token in tokens])
    transformers.set_seed(0)
    config = transformers.XLNetConfig(
        vocab_size=len(tokenizer),
        d_model=32,
        n_layer=2,
        n_head=4,
        d_inner=64,
        initializer_range=0.2,
    )
    return saved(transformers.XLNetLMHeadModel(config), tokenizer)


@pytest.fixture(scope="session")
def small_electra(transformers, word_pieces, saved):
    """Trained to find the word that was swapped into a sentence of a small language."""
    import torch

    transformers.set_seed(0)
    config = transformers.ElectraConfig(
        vocab_size=len(word_pieces), embedding_size=32, num_hidden_layers=1, **SMALL
    )
    model = transformers.ElectraForPreTraining(config)
    optimiser = torch.optim.Adam(model.parameters(), 0.003)
    sentences = [f"{subject} {predicate}." for subject in SUBJECTS for predicate in PREDICATES]
    clean = word_pieces(sentences * 4, return_tensors="pt")["input_ids"]
    words, choose = word_pieces.convert_tokens_to_ids(WORDS), random.Random(0)
    for _ in range(250):
        tokens = clean.clone()
        for row in tokens[::2]:
            row[choose.randrange(1, 6)] = choose.choice(words)
        model(tokens, labels=(tokens != clean).long()).loss.backward()
        optimiser.step()
        optimiser.zero_grad()
    return saved(model, word_pieces)
