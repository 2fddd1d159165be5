import pytest

from facetlens.extraction import extract
from tests.extraction.shops import LAYOUTS, URL, shop

HTML = shop(LAYOUTS["plain-names"])
# The addresses of one listing are on one line, or indented below it.
LISTINGS = """
shop.example/products/kettle www.shop.example/products/kettle/?page=2&sort_by=newest#reviews
    shop.example/products/kettle?utm_source=x&gclid=1&variant=5 shop.example/fr-ca/products/kettle
    de.shop.example/products/kettle/reviews/page/3 shop.example/products/kettle?p=2&lang=de
shop.example/products/kettle-2
other.example/products/kettle
shop.example/view.php?id=1 shop.example/view.php?start=20&id=1&PHPSESSID=abc
shop.example/view.php?id=2
shop.example/view.php?sid=2
shop.example/view.php?page=kettle
shop.example/view.php?page=teapot
shop.example/?p=12 shop.example/?p=12&cpage=2
shop.example/?p=13
shop.example/product?p=12
shop.example/product?p=13
shop.example/app#/items/1 shop.example/app#/items/1?page=2
shop.example/app#/items/2
shop.example/reviews/1
shop.example/reviews/2
amazon.com/Kettle/dp/B000000001/ref=sr_1?th=1 amazon.co.uk/-/de/product-reviews/B000000001?pageNumber=2
amazon.com/Kettle/dp/B000000002
tripadvisor.com/Hotel_Review-g1-d22-Reviews-Inn.html tripadvisor.fr/Hotel_Review-g1-d22-Reviews-or10-Auberge.html
tripadvisor.com/Hotel_Review-g1-d23-Reviews-Inn.html
booking.com/hotel/pt/inn.html?aid=1 booking.com/hotel/pt/inn.en-gb.html booking.com/reviews/pt/hotel/inn.html
    booking.com/reviewlist.html?pagename=inn&cc1=pt&offset=10
booking.com/hotel/es/inn.html
yelp.com/biz/cafe-1?start=10 fr.yelp.ca/biz/cafe-1?osq=tea
yelp.com/biz/cafe-12
trustpilot.com/review/www.shop.example uk.trustpilot.com/review/shop.example?page=2
trustpilot.com/review/other.example
google.com/maps/place/Cafe/@1,2,17z/data=!4m6!1s0xa:0xb!8m2
    google.de/maps/place/Café/data=!1s0x1:0x2!3m5!1s0xa:0xb?hl=de
google.com/maps/place/Cafe/@1,2,17z/data=!4m6!1s0xa:0xc!8m2
"""


def key(url, head="", html=HTML):
    return extract(html.replace("</head>", head + "</head>"), url).entity.key


def test_a_listing_has_one_key_and_shares_it_with_none():
    listings = [line.split() for line in LISTINGS.replace("\n    ", " ").strip().splitlines()]
    keys = [{key(f"https://{address}") for address in addresses} for addresses in listings]
    assert [found for found in keys if len(found) > 1] == []
    assert len(set.union(*keys)) == len(listings)


def test_a_canonical_link_joins_longer_addresses():
    head = f'<link rel="canonical" href="{URL}">'
    assert key("https://shop.example/collections/sale/products/steel-kettle?odd=1", head) == key(URL)


@pytest.mark.parametrize("canonical", ["/", "/products/teapot", "https://other.example/products/steel-kettle"])
def test_a_stale_or_foreign_canonical_link_is_ignored(canonical):
    assert key(URL, f'<link rel="canonical" href="{canonical}">') == key(URL)


def test_translated_paths_are_one_listing():
    head = f'<link hreflang="de" href="/de/produkte/kocher"><link hreflang="en" href="{URL}">'
    assert key("https://shop.example/de/produkte/kocher", head) == key(URL)


@pytest.mark.parametrize("url", ["https://shop.example/", "https://www.booking.com/searchresults.html", ""])
def test_one_address_may_show_many_listings(url):
    assert key(url) != key(url, html=HTML.replace("Steel Kettle", "Glass Jug"))


def test_a_saved_file_is_the_listing_that_it_names():
    assert key("file:///saved/page.html", f'<link rel="canonical" href="{URL}">') == key(URL)


@pytest.mark.parametrize(
    ("links", "query"),
    [
        ('<a rel="next" href="?page=3">on</a>', "?page=3"),
        ('<a href="?page=1">Previous</a><a href="?page=3#top">Next ›</a><a href="?page=9">»</a>', "?page=3"),
        ('<a aria-label="Page suivante" href="?start=20"><svg></svg></a>', "?start=20"),
        ('<li class="pager-next"><a href="?page=3"></a></li>', "?page=3"),
        ('<a href="?page=1">1</a><b>2</b><a href="?page=3">3</a><a href="?page=4">4</a>', "?page=3"),
        ('<li><a href="?page=2" aria-current="page">2</a></li><li><a href="?page=3">3</a></li>', "?page=3"),
        ('<a href="?page=1">1</a><b>2</b>', None),
        ('<a href="?page=2">Next</a>', None),
        ('<a href="?page=3" aria-disabled="true">Next</a>', None),
        ('<a rel="next" href="/products/teapot">Next</a>', None),
        ('<a rel="next" href="https://other.example/products/steel-kettle?page=3">Next</a>', None),
        ('<a href="javascript:more()">Next</a><a href="http://[">Next</a>', None),
    ],
)
def test_next_page(links, query):
    found = extract(HTML.replace("</main>", f"<nav>{links}</nav></main>"), f"{URL}?page=2")
    assert found.next_url == (query and URL + query)
