"""Messages as applications write them. The faults and their subjects are model-labelled."""

import pytest

from deadletters.grouping import cause_of

NAMES = ["Ada Lovelace", "Grace", "Émile Zola"]
SLUGS = ["ada", "grace", "linus"]
NUMBERS = [17, 404, 503, 120045]
TOKENS = ["tQwZbnRkLpXa", "mzvqhkdwpxrj", "KWJDHQZPXMVB", "BfgTrAeWqoPl"]
DATES = ["Monday, 3 March 2027", "Fri, 12 Nov 2026", "September 1st, 2025", "4 May"]
TIMES = ["9:00 AM", "11:45 pm CET", "2027-03-04T10:00:00Z"]

FAULTS = {
    "Upload failed: <Response [503]> for {}": [17, 18],
    "Upload failed: <Response [401]> for {}": [17, 18],
    "Gateway answered 503 for order {}": NUMBERS,
    "Gateway answered 402 for order {}": NUMBERS,
    "An error occurred (403) when calling HeadObject on row {}": NUMBERS,
    "An error occurred (404) when calling HeadObject on row {}": NUMBERS,
    "<HttpError 429 when requesting https://g.test/{}>": SLUGS,
    "<HttpError 500 when requesting https://g.test/{}>": SLUGS,
    "(2006, 'Lost order {}')": NUMBERS,
    "(2013, 'Lost order {}')": NUMBERS,
    "Order {} not found": NUMBERS,
    "Order {} Not Found": NUMBERS,
    "Cannot parse feed {}": NUMBERS,
    "Shipment {} has no label": NUMBERS,
    "Could not charge customer {}": NUMBERS,
    "No such order: {}": NUMBERS,
    "Invoice #{} is already paid": NUMBERS,
    "Ticket {} was closed": NUMBERS,
    "Imported {} rows, then stopped": NUMBERS,
    "Gave up after {} ms": NUMBERS,
    "Balance is {} but 900 is needed": NUMBERS,
    "Order(id={}) is locked": NUMBERS,
    "Quota exceeded: {} of 100 used": NUMBERS,
    "Amount {}.50 EUR is too large": NUMBERS,
    "Stock for widget {} ran out": NUMBERS,
    "<Order: {}> cannot be shipped": NUMBERS,
    "Order {} failed with 502": NUMBERS,
    "Order {} failed with 401": NUMBERS,
    "Order {}: upstream 502": NUMBERS,
    "Order {}: upstream 429": NUMBERS,
    "Stripe 402 on charge {}": NUMBERS,
    "Stripe 500 on charge {}": NUMBERS,
    "POST /v1/orders/{} -> 409": NUMBERS,
    "POST /v1/orders/{} -> 422": NUMBERS,
    "POST https://api.test/{} 500": SLUGS,
    "POST https://api.test/{} 403": SLUGS,
    "Received 429 from the mailer for order {}": NUMBERS,
    "Received 500 from the mailer for order {}": NUMBERS,
    "The CRM returns 401 for contact {}": NUMBERS,
    "The CRM returns 404 for contact {}": NUMBERS,
    "Twilio error 21211 for message {}": NUMBERS,
    "Twilio error 21610 for message {}": NUMBERS,
    "[E1042] Cannot post entry {}": NUMBERS,
    "[E2001] Cannot post entry {}": NUMBERS,
    "ORA-00060: statement {} failed": NUMBERS,
    "ORA-01555: statement {} failed": NUMBERS,
    "ffmpeg exited with 1 on clip {}": NUMBERS,
    "ffmpeg exited with 137 on clip {}": NUMBERS,
    "rc=2 for export {}": NUMBERS,
    "rc=127 for export {}": NUMBERS,
    "('08S01', '[08S01] Link failure for {}')": NUMBERS,
    "('40001', '[40001] Link failure for {}')": NUMBERS,
    '<HttpError 403 when requesting https://g.test/{} returned "Quota exceeded">': SLUGS,
    '<HttpError 403 when requesting https://g.test/{} returned "Forbidden">': SLUGS,
    "Order {} is in state 'cancelled'": NUMBERS,
    "Order {} is in state 'refunded'": NUMBERS,
    "Order {}: 'shipping_address' must be set": NUMBERS,
    "Order {}: 'billing_address' must be set": NUMBERS,
    "Could not reach Stripe for order {}": NUMBERS,
    "Could not reach Twilio for order {}": NUMBERS,
    "postgresql is down, so order {} waits": NUMBERS,
    "rabbitmq is down, so order {} waits": NUMBERS,
    "Zahlung {} fehlgeschlagen": NUMBERS,
    "Zahlung {} zurückgewiesen": NUMBERS,
    "Signature {} does not match": TOKENS,
    "Link expired ({})": TOKENS,
    "Unknown subscription sub_{}": TOKENS,
    "Request failed, request_id={}": TOKENS,
    "Nonce {} was used before": TOKENS,
    "No rates for {}": DATES,
    "The report of {} is empty.": DATES,
    "The slot at {} is taken": TIMES,
    "Cannot write to home/{}": SLUGS,
    "Missing avatar {}.webp": SLUGS,
    "Cannot list ~{}/inbox": SLUGS,
    "Cannot open exports/{}": NAMES,
    "Cannot copy C:\\Users\\{}\\cv.doc": NAMES,
    "Customer {} has no card": NAMES,
    "No address for user {}.": NAMES,
    "Patient '{}' has no insurer": NAMES,
    "Login failed for user={}": SLUGS,
    "Bounce from <{}@mail.test>": SLUGS,
    "Duplicate: {{'name': '{}', 'age': 3}}": NAMES,
    "Unknown tags ['{}', 'b']": SLUGS,
}


def causes(template):
    return {cause_of("t", "E", "", template.format(subject)) for subject in FAULTS[template]}


@pytest.mark.parametrize("template", FAULTS)
def test_a_fault_is_one_cause(template):
    assert len(causes(template)) == 1


def test_an_underline_is_as_long_as_its_subject_and_splits_no_cause():
    printed = "int({0!r})\n    ~~~{1}\nValueError: invalid literal"
    messages = [printed.format(value, "^" * (len(value) + 4)) for value in ("ab", "abcdef")]

    assert len({cause_of("t", "E", "", message) for message in messages}) == 1


def test_a_programs_colours_split_no_cause():
    coloured = "int('ada')\n  \x1b[31m~~~\x1b[0m\x1b[1;31m^^^^^^^\x1b[0m\n\x1b[35mValueError\x1b[0m"
    plain = "int('grace')\n  ~~~^^^^^^^^^\nValueError"

    assert cause_of("t", "E", "", coloured) == cause_of("t", "E", "", plain)


def test_no_two_faults_share_a_cause():
    templates = {}
    for template in FAULTS:
        for cause in causes(template):
            templates.setdefault(cause, []).append(template)

    assert [each for each in templates.values() if len(each) > 1] == []
