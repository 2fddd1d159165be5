from unittest.mock import Mock

from facetlens.records import Page, Review
from facetlens_worker import recent


def test_a_page_is_extracted_once_for_each_owner_address_and_markup():
    extract = Mock(return_value=Page(None, [Review("Fine.")]))
    asked = [("a", "<p>", "u"), ("b", "<p>", "u"), ("a", "<i>", "u"), ("a", "<p>", "v")]
    assert [recent.page(*one, extract) for one in asked * 2] == [extract.return_value] * 8
    assert extract.call_count == 4
