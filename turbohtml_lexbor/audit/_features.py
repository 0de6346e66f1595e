"""What Google requires and recommends for each rich result, in the notation of `_rules.py`.

The facts are from Google Search Central's pages on structured data (CC BY 4.0), as of 2026-07-08. A recommended
property that only some things can have, such as a product's pattern or a company's D-U-N-S number, is asked for only
where the markup shows that it applies. Withdrawn features, such as FAQ and How-to, have no rules.
"""

from .._vocabulary.schemaorg import DOMAINS, ancestors
from . import _value_rules as value
from ._rules import Feature, Rules

_NAMED = Rules("name")
_AUTHOR = Rules(recommended="name, url/sameAs")

# Products

_OFFER_VALUES = {
    "availability": value.availability,
    "itemCondition": value.condition,
    "priceValidUntil": value.not_past,
}
_PRODUCT_SNIPPET = Rules(
    "name, review/aggregateRating/offers/^itemReviewed",
    "aggregateRating/^itemReviewed=AggregateRating, offers, review/^itemReviewed=Review",
    nested={
        "offers AggregateOffer": Rules("lowPrice, priceCurrency", "highPrice, offerCount", _OFFER_VALUES),
        "offers Offer Untyped": Rules(
            "price/priceSpecification.price",
            "availability, priceCurrency/priceSpecification.priceCurrency, priceValidUntil",
            _OFFER_VALUES,
            {
                "priceSpecification UnitPriceSpecification": Rules(
                    "price/membershipPointsEarned", "priceCurrency if price"
                )
            },
        ),
        "review Review": Rules(
            values={"positiveNotes": value.pros_and_cons, "negativeNotes": value.pros_and_cons},
            nested={
                "positiveNotes/negativeNotes ItemList": Rules(
                    "itemListElement", nested={"itemListElement ListItem": Rules("name", "position")}
                )
            },
        ),
    },
)
_SHIPPING_DETAILS = Rules(
    "deliveryTime unless doesNotShip/hasShippingService, shippingDestination unless hasShippingService,"
    "shippingRate unless doesNotShip/hasShippingService",
    nested={
        "shippingRate MonetaryAmount Untyped": Rules("currency, value/maxValue"),
        "shippingDestination DefinedRegion Untyped": Rules("addressCountry"),
        "deliveryTime ShippingDeliveryTime Untyped": Rules(
            recommended="handlingTime, transitTime",
            nested={"handlingTime/transitTime QuantitativeValue Untyped": Rules("minValue, maxValue, unitCode")},
        ),
    },
)
_RETURN_REQUIRED = "applicableCountry unless merchantReturnLink, returnPolicyCategory unless merchantReturnLink"
_RETURN_DAYS = "merchantReturnDays if returnPolicyCategory=MerchantReturnFiniteReturnWindow"
_RETURN_DETAILS = (
    "returnFees unless returnPolicyCategory=MerchantReturnNotPermitted/merchantReturnLink,"
    "returnMethod unless returnPolicyCategory=MerchantReturnNotPermitted/merchantReturnLink,"
    "returnShippingFeesAmount if returnFees=ReturnShippingFees"
)
_MERCHANT_LISTING = Rules(
    "name, image",
    "aggregateRating/^itemReviewed=AggregateRating, brand, category, description,"
    "gtin/gtin8/gtin12/gtin13/gtin14/isbn/mpn, review/^itemReviewed=Review, sku",
    {"sku": value.sku, **dict.fromkeys(["gtin", "gtin8", "gtin12", "gtin13", "gtin14"], value.gtin)},
    {
        "brand": Rules(recommended="name"),
        "offers AggregateOffer": Rules(),
        "offers Offer": Rules(
            "price/priceSpecification.price, priceCurrency if price",
            "availability, hasMerchantReturnPolicy, itemCondition, priceValidUntil, shippingDetails, url",
            {"price": value.above_zero},
            {
                "priceSpecification UnitPriceSpecification": Rules(
                    "price/membershipPointsEarned, priceCurrency if price", values={"price": value.above_zero}
                ),
                "priceSpecification": Rules("priceCurrency if price"),
                "shippingDetails OfferShippingDetails Untyped": _SHIPPING_DETAILS,
                "hasMerchantReturnPolicy MerchantReturnPolicy Untyped": Rules(
                    _RETURN_REQUIRED, f"{_RETURN_DAYS}, {_RETURN_DETAILS}"
                ),
            },
        ),
        "hasCertification Certification": Rules("issuedBy, name", "certificationIdentification/certificationRating"),
        "subjectOf 3DModel": Rules("encoding", nested={"encoding": Rules("contentUrl")}),
    },
)
_PRODUCT_VARIANTS = Rules(
    "name, productGroupID/hasVariant.inProductGroupWithID/^isVariantOf.inProductGroupWithID",
    "aggregateRating, brand, description, hasVariant/^isVariantOf, review, url, variesBy",
    nested={"brand": Rules(recommended="name")},
)

# Reviews

_SCALE = "bestRating, worstRating"
_RATING_VALUE = {"ratingValue": value.rating, "bestRating": value.end_of_scale, "worstRating": value.end_of_scale}
_REVIEWED = dict.fromkeys(["itemReviewed", "^review", "^aggregateRating"], value.reviewable)
_REVIEWED_NAME = {f"itemReviewed/^review/^aggregateRating {' '.join(value.REVIEWABLE)} Untyped": _NAMED}
_REVIEW = Rules(
    "author, reviewRating unless positiveNotes/negativeNotes, itemReviewed/^review",
    "datePublished",
    {"author": value.reviewer, **_REVIEWED},
    {"reviewRating Rating Untyped": Rules("ratingValue", _SCALE, _RATING_VALUE), **_REVIEWED_NAME},
)
_RATING_REQUIRED = "ratingValue, ratingCount/reviewCount, itemReviewed/^aggregateRating"
_AGGREGATE_RATING = Rules(_RATING_REQUIRED, _SCALE, {**_RATING_VALUE, **_REVIEWED}, _REVIEWED_NAME)
_FACT_CHECK = Rules(
    "claimReviewed, reviewRating, url",
    "author, itemReviewed",
    nested={"reviewRating Rating Untyped": Rules("alternateName", f"ratingValue, {_SCALE}")},
)

# Recipes, events, jobs and places

_STEP = Rules(
    "text/itemListElement", "name, url, image/video", nested={"itemListElement HowToDirection HowToTip": Rules("text")}
)
_RECIPE = Rules(
    "image, name, recipeYield if nutrition.calories",
    "aggregateRating, author, cookTime, datePublished, description, keywords, nutrition, prepTime, recipeCategory,"
    "recipeCuisine, recipeIngredient, recipeInstructions, recipeYield, totalTime, video",
    nested={
        "nutrition NutritionInformation Untyped": Rules(recommended="calories"),
        "recipeInstructions HowToSection": Rules(
            "itemListElement, name",
            nested={"itemListElement HowToStep": _STEP, "itemListElement HowToDirection HowToTip": Rules("text")},
        ),
        "recipeInstructions HowToStep": _STEP,
        "recipeInstructions HowToDirection HowToTip": Rules("text"),
    },
)
_EVENT = Rules(
    "name, startDate, location",
    "description, endDate, eventStatus, image, offers, organizer, performer,"
    "previousStartDate if eventStatus=EventRescheduled",
    nested={
        "location Place Untyped": Rules("address", "name"),
        "offers AggregateOffer": Rules(recommended="availability, lowPrice/price, priceCurrency, validFrom, url"),
        "offers Offer Untyped": Rules(recommended="availability, price, priceCurrency, validFrom, url"),
        "organizer": Rules(recommended="name, url"),
        "performer": Rules(recommended="name"),
    },
)
_JOB = Rules(
    "datePosted, description, hiringOrganization, title, jobLocation unless applicantLocationRequirements",
    "applicantLocationRequirements if jobLocationType, baseSalary, directApply, employmentType, identifier,"
    "jobLocationType if applicantLocationRequirements, validThrough",
    nested={
        "jobLocation Place Untyped": Rules(
            "address unless ^jobLocation.applicantLocationRequirements",
            nested={
                "address PostalAddress Untyped": Rules(
                    "addressCountry unless ^address.^jobLocation.applicantLocationRequirements"
                )
            },
        )
    },
)
_LOCAL_BUSINESS = Rules(
    "address, name",
    "geo/latitude, openingHoursSpecification/openingHours, priceRange, telephone, url",
    {"priceRange": value.short},
    {
        "geo GeoCoordinates Untyped": Rules(recommended="latitude, longitude"),
        "openingHoursSpecification": Rules(recommended="opens, closes, dayOfWeek/validFrom"),
    },
)
_VACATION_RENTAL = Rules(
    "containsPlace, identifier, image*8, latitude/geo.latitude, longitude/geo.longitude, name",
    "additionalType, address, aggregateRating, brand, checkinTime, checkoutTime, description, knowsLanguage, review",
    nested={
        "containsPlace": Rules(
            "occupancy",
            "additionalType, amenityFeature, bed, floorSize, numberOfBathroomsTotal, numberOfBedrooms, numberOfRooms",
            nested={"occupancy": Rules("value")},
        )
    },
)

# Media, software and data

_VIDEO = Rules(
    "name, thumbnailUrl/thumbnail, uploadDate",
    "contentUrl/embedUrl, description, duration",
    nested={
        "hasPart Clip": Rules("name, startOffset, url", "endOffset"),
        "publication BroadcastEvent": Rules("isLiveBroadcast, startDate, endDate"),
        "potentialAction SeekToAction": Rules("target, startOffset-input"),
    },
)
_LICENCE_FACTS = "license/acquireLicensePage/creditText/copyrightNotice"
_IMAGE = Rules(
    "contentUrl/url",
    "acquireLicensePage, copyrightNotice, creator, creditText, license",
    nested={"creator": Rules(recommended="name")},
)
_SOFTWARE = Rules(
    "name, offers, aggregateRating/review/^itemReviewed",
    "applicationCategory, operatingSystem",
    nested={"offers Offer Untyped": Rules("price/lowPrice", "priceCurrency unless @free")},
)
_DATASET = Rules(
    "name, description",
    "creator, distribution, identifier, isAccessibleForFree, keywords, license, url",
    {"description": value.dataset_description},
    {"distribution DataDownload Untyped": Rules("contentUrl", "encodingFormat")},
)

# Questions, forums and profiles

_COUNTER = Rules("interactionType, userInteractionCount")
_ANSWER = Rules("text", "author, datePublished, upvoteCount, url", nested={"author": _AUTHOR})
_QUESTION = Rules(
    "name, answerCount, acceptedAnswer/suggestedAnswer unless answerCount=0",
    "author, datePublished, text, upvoteCount",
    nested={"author": _AUTHOR, "acceptedAnswer/suggestedAnswer Answer Untyped": _ANSWER},
)
_POSTING_REQUIRED = "author, datePublished, text/articleBody/image/video"
_POSTING_PARTS = {"author": Rules("name", "url"), "interactionStatistic InteractionCounter": _COUNTER}
_COMMENT = Rules(_POSTING_REQUIRED, "url", nested=_POSTING_PARTS)
_COMMENT.nest("comment Comment", _COMMENT)
_POSTING = Rules(
    _POSTING_REQUIRED, "headline, interactionStatistic, url", nested={**_POSTING_PARTS, "comment Comment": _COMMENT}
)
_PROFILE = Rules(
    "mainEntity/^mainEntityOfPage",
    "dateCreated, dateModified",
    nested={"mainEntity Person Organization": Rules("name/alternateName", "description, identifier, image, sameAs")},
)
_QUIZ = Rules(
    "hasPart",
    "about, educationalAlignment",
    nested={
        "hasPart Question": Rules("acceptedAnswer, eduQuestionType, text"),
        "about": Rules(recommended="name"),
        "educationalAlignment": Rules(recommended="alignmentType, targetName"),
    },
)
_MATH_SOLVER = Rules(
    "potentialAction, url, usageInfo",
    "inLanguage",
    nested={"potentialAction SolveMathAction": Rules("target, mathExpression-input", "eduQuestionType")},
)

# Lists

_BREADCRUMB = Rules(
    "itemListElement*2",
    nested={"itemListElement ListItem Untyped": Rules("position, item unless @last, name/item.name")},
)
_IN_CAROUSELS = ("Course", "Movie", "Recipe", "Restaurant")
_CAROUSEL = Rules(
    "itemListElement*2",
    nested={
        "itemListElement ListItem": Rules(
            "position, url/item",
            values={"item": value.like_the_first},
            nested={f"item {' '.join(_IN_CAROUSELS)}": Rules("name, url/^item.url")},
        )
    },
)
_LISTED = "^item.^itemListElement=ItemList"

FEATURES = [
    Feature(
        "Article",
        "Article",
        Rules(recommended="author, dateModified, datePublished, headline, image", nested={"author": _AUTHOR}),
        but="DiscussionForumPosting",
    ),
    Feature("Breadcrumb", "BreadcrumbList", _BREADCRUMB, under="^breadcrumb"),
    Feature("Product snippet", "Product", _PRODUCT_SNIPPET, but="ProductGroup", under="^hasVariant", inherits=True),
    # A page that has an offer need not be the seller's, and is a valid snippet without these.
    Feature(
        "Merchant listing",
        "Product",
        _MERCHANT_LISTING,
        but="ProductGroup",
        when="offers=Offer",
        unless="offers=AggregateOffer",
        under="^hasVariant",
        inherits=True,
        severity="warning",
    ),
    Feature("Product variants", "ProductGroup", _PRODUCT_VARIANTS),
    Feature("Review snippet", "Review", _REVIEW, but="ClaimReview MediaReview", under="^review"),
    Feature(
        "Review snippet", "AggregateRating", _AGGREGATE_RATING, but="EmployerAggregateRating", under="^aggregateRating"
    ),
    Feature(
        "Employer rating",
        "EmployerAggregateRating",
        Rules(_RATING_REQUIRED, _SCALE, _RATING_VALUE),
        under="^aggregateRating",
    ),
    Feature("Fact check", "ClaimReview", _FACT_CHECK),
    Feature("Recipe", "Recipe", _RECIPE, under=_LISTED),
    Feature("Event", "Event", _EVENT, but="CourseInstance DeliveryEvent PublicationEvent UserInteraction"),
    Feature("Job posting", "JobPosting", _JOB),
    Feature("Local business", "LocalBusiness", _LOCAL_BUSINESS, but="VacationRental"),
    Feature("Local business", "FoodEstablishment", Rules(recommended="hasMenu, servesCuisine")),
    Feature("Vacation rental", "VacationRental", _VACATION_RENTAL),
    Feature(
        "Organization",
        "Organization",
        Rules(recommended="address, telephone/email/contactPoint, description, logo, name, sameAs, url"),
        but="VacationRental",
    ),
    Feature(
        "Return policy",
        "MerchantReturnPolicy",
        Rules(f"{_RETURN_REQUIRED}, {_RETURN_DAYS}", _RETURN_DETAILS),
        only_under="^hasMerchantReturnPolicy=Organization",
    ),
    Feature(
        "Shipping policy",
        "ShippingService",
        Rules("shippingConditions", "description, fulfillmentType, handlingTime, name"),
        only_under="^hasShippingService=Organization",
    ),
    Feature(
        "Loyalty programme",
        "MemberProgram",
        Rules("description, name, hasTiers", "url", nested={"hasTiers": Rules("hasTierBenefit, name", "url")}),
        under="^hasMemberProgram",
    ),
    Feature("Video", "VideoObject", _VIDEO, under="^video/^associatedMedia/^subjectOf/^trailer"),
    Feature("Image metadata", "ImageObject", _IMAGE, under="license/acquireLicensePage", when=_LICENCE_FACTS),
    Feature("Software app", "SoftwareApplication", _SOFTWARE),
    Feature("Dataset", "Dataset", _DATASET, but="DataFeed", under="^dataset"),
    Feature("Q&A", "QAPage", Rules("mainEntity", nested={"mainEntity Question Untyped": _QUESTION})),
    Feature("Discussion forum", "SocialMediaPosting", _POSTING, but="BlogPosting"),
    Feature("Profile page", "ProfilePage", _PROFILE),
    Feature("Education Q&A", "Quiz", _QUIZ, when="hasPart"),
    Feature("Math solver", "MathSolver", _MATH_SOLVER),
    Feature(
        "Carousel",
        "ItemList",
        _CAROUSEL,
        but="BreadcrumbList HowToSection HowToStep OfferCatalog",
        when="/".join(["itemListElement.url", *(f"itemListElement.item={name}" for name in _IN_CAROUSELS)]),
    ),
    Feature("Course list", "ItemList", Rules("itemListElement*3"), when="itemListElement.item=Course"),
    Feature("Course list", "Course", Rules("name, description", "provider"), only_under=_LISTED),
    Feature(
        "Movie carousel",
        "Movie",
        Rules("image, name", "aggregateRating, dateCreated, director, review"),
        only_under=_LISTED,
    ),
    Feature(
        "Paywalled content",
        "CreativeWork",
        Rules("isAccessibleForFree", nested={"hasPart WebPageElement": Rules(recommended="cssSelector")}),
        when="hasPart.isAccessibleForFree=False",
        but="Dataset",
    ),
    Feature(
        "Speakable",
        "SpeakableSpecification",
        Rules("cssSelector/xpath/xPath", values={"cssSelector": value.without_xpath}),
        under="^speakable",
    ),
    Feature("Site name", "WebSite", Rules("name, url"), when="name/alternateName", unless="@inner-page"),
]


def rich_result_properties(type_name: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the required and the recommended properties of a schema.org type, as dotted paths in the rules' order."""
    types = ancestors(type_name)
    found: dict[str, bool] = {}

    def add(prefix: str, rules: Rules, enclosing: tuple[Rules, ...]) -> None:
        for requirement in rules.requirements:
            for path in requirement.alternatives.shown:
                if DOMAINS.keys() >= set(path.split(".")):
                    found[prefix + path] = found.get(prefix + path, False) or requirement.is_required
        for step, choices in rules.nested.items():
            for _, inner in choices:
                if not step.startswith("^") and inner is not rules and inner not in enclosing:
                    add(f"{prefix}{step}.", inner, (*enclosing, rules))

    for feature in FEATURES:
        if feature.is_for(types):
            add("", feature.rules, ())

    def is_required(path: str) -> bool:
        """What an optional property requires of its value is optional too."""
        parent = path.rpartition(".")[0]
        return found.get(path, False) and (not parent or is_required(parent))

    return tuple(filter(is_required, found)), tuple(path for path in found if not is_required(path))
