import string

import catalogues
import pytest

from judge.model.messages import translations


def fields(template):
    return {name for _, name, _, _ in string.Formatter().parse(template) if name}


@pytest.fixture(scope="module")
def chinese():
    return {
        key: text
        for each in catalogues.CATALOGUES
        for key, text in catalogues.translated(each).items()
    }


def test_the_catalogues_hold_exactly_the_messages_in_use(chinese):
    assert set(catalogues.used()) == set(chinese)


def test_each_translation_is_whole_and_compiled(chinese):
    for template, text in chinese.items():
        assert text
        assert fields(text) == fields(template), template
        assert translations("zh").gettext(template) == text, "run `make messages`"
