"""A caller of the typed views. Each `type: ignore` marks an error that the checkers must find."""

# pyright: strict, reportUnnecessaryTypeIgnoreComment=true

from datetime import date, datetime, time, timedelta
from decimal import Decimal

from typing_extensions import assert_type

import turbohtml.schemaorg
import turbohtml_lexbor
from turbohtml_lexbor import RecordList, schema, schemaorg
from turbohtml_lexbor.schemaorg import Event, MonetaryAmount, Offer, Organization, Person

assert_type(turbohtml_lexbor.schemaorg.find("", schemaorg.Event), RecordList[Event])
assert_type(turbohtml.schemaorg.find(b"", turbohtml.schemaorg.Offer, base_url=None), RecordList[Offer])

for event in schemaorg.find("", schemaorg.MusicEvent):
    assert_type(event.name, str | None)
    assert_type(event.description, str | None)
    assert_type(event.startDate, datetime | None)
    assert_type(event.doorTime, datetime | time | None)
    assert_type(event.duration, timedelta | None)
    assert_type(event.eventStatus, str | None)
    assert_type(event.isAccessibleForFree, bool | None)
    assert_type(event.maximumAttendeeCapacity, int | None)
    assert_type(event.image, schemaorg.ImageObject | None)
    assert_type(event.all.performer, list[Organization | Person])
    assert_type(event.all.name, list[str])
    assert_type(event.entity, schema.Entity)
    assert_type(event.location.name if event.location else None, str | None)
    for offer in event.all.offers:
        if isinstance(offer, Offer):
            assert_type(offer.price, Decimal | None)
            assert_type(offer.priceValidUntil, date | None)
    print(event.strtDate)  # type: ignore[attr-defined]
    print(event.all.perfomer)  # type: ignore[attr-defined]
    print(event.price)  # type: ignore[attr-defined]
    event.name = "frozen"  # type: ignore[misc]

for shop in schemaorg.find("", schemaorg.Restaurant):  # both an Organization and a Place
    assert_type(shop.all.legalName, list[str])
    assert_type(shop.all.latitude, list[float])
    assert_type(shop.address.addressCountry if shop.address else None, str | None)

for job in schemaorg.find("", schemaorg.JobPosting):
    assert_type(job.baseSalary, MonetaryAmount | schemaorg.PriceSpecification | Decimal | None)

assert_type(schemaorg.Recipe(schema.Entity()).yield_, schemaorg.QuantitativeValue | str | None)
assert_type(schemaorg.ThreeDModel(schema.Entity()).isResizable, bool | None)
print(schemaorg.Prodcut)  # type: ignore[attr-defined]
schemaorg.find("", "Event")  # type: ignore[arg-type]
