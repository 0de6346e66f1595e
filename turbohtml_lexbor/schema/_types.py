"""schema.org's type hierarchy, and the spellings of its names."""

import re
from functools import cache

# Each type's direct subtypes. A type may stand under several parents.
_SUBTYPES = {
    "Thing": "Action BioChemEntity CreativeWork Event Intangible MedicalEntity Organization Person Place Product Taxon",
    "CreativeWork": """AmpStory ArchiveComponent Article Atlas Blog Book Certification Chapter Claim Clip Code
        Collection ComicStory Comment Conversation Course CreativeWorkSeason CreativeWorkSeries DataCatalog Dataset
        DefinedTermSet Diet DigitalDocument Drawing EducationalOccupationalCredential Episode ExercisePlan Game Guide
        HowTo HowToDirection HowToSection HowToStep HowToTip LearningResource Legislation Manuscript Map MathSolver
        MediaObject Menu MenuSection Message Movie MusicComposition MusicPlaylist MusicRecording Painting Photograph
        Play Poster PublicationIssue PublicationVolume Quotation Review Sculpture SheetMusic ShortStory
        SoftwareApplication SoftwareSourceCode SpecialAnnouncement Statement TVSeason TVSeries Thesis VisualArtwork
        WebContent WebPage WebPageElement WebSite""",
    "Article": """AdvertiserContentArticle NewsArticle Report SatiricalArticle ScholarlyArticle SocialMediaPosting
        TechArticle""",
    "NewsArticle": """AnalysisNewsArticle AskPublicNewsArticle BackgroundNewsArticle OpinionNewsArticle
        ReportageNewsArticle ReviewNewsArticle""",
    "ScholarlyArticle": "MedicalScholarlyArticle",
    "SocialMediaPosting": "BlogPosting DiscussionForumPosting",
    "BlogPosting": "LiveBlogPosting",
    "TechArticle": "APIReference",
    "Book": "Audiobook",
    "Clip": "MovieClip RadioClip TVClip VideoGameClip",
    "Collection": "ProductCollection",
    "Comment": "Answer CorrectionComment Question",
    "CreativeWorkSeason": "PodcastSeason RadioSeason TVSeason",
    "CreativeWorkSeries": "BookSeries MovieSeries Periodical PodcastSeries RadioSeries TVSeries VideoGameSeries",
    "Periodical": "ComicSeries Newspaper",
    "Dataset": "DataFeed",
    "DigitalDocument": "NoteDigitalDocument PresentationDigitalDocument SpreadsheetDigitalDocument TextDigitalDocument",
    "Episode": "PodcastEpisode RadioEpisode TVEpisode",
    "Game": "VideoGame",
    "HowTo": "Recipe",
    "LearningResource": "Course Quiz Syllabus",
    "MediaObject": "3DModel AmpStory AudioObject DataDownload ImageObject MusicVideoObject TextObject VideoObject",
    "AudioObject": "Audiobook AudioObjectSnapshot",
    "ImageObject": "Barcode ImageObjectSnapshot",
    "VideoObject": "VideoObjectSnapshot",
    "Message": "EmailMessage",
    "MusicPlaylist": "MusicAlbum MusicRelease",
    "Review": "ClaimReview CriticReview EmployerReview MediaReview Recommendation UserReview",
    "CriticReview": "ReviewNewsArticle",
    "SoftwareApplication": "MobileApplication VideoGame WebApplication",
    "WebPage": """AboutPage CheckoutPage CollectionPage ContactPage FAQPage ItemPage MedicalWebPage ProfilePage QAPage
        RealEstateListing SearchResultsPage""",
    "CollectionPage": "MediaGallery",
    "MediaGallery": "ImageGallery VideoGallery",
    "WebPageElement": "SiteNavigationElement Table WPAdBlock WPFooter WPHeader WPSideBar",
    "Event": """BusinessEvent ChildrensEvent ComedyEvent CourseInstance DanceEvent DeliveryEvent EducationEvent
        EventSeries ExhibitionEvent Festival FoodEvent Hackathon LiteraryEvent MusicEvent PublicationEvent SaleEvent
        ScreeningEvent SocialEvent SportsEvent TheaterEvent UserInteraction VisualArtsEvent""",
    "PublicationEvent": "BroadcastEvent OnDemandEvent",
    "UserInteraction": "UserComments UserLikes",
    "Product": """DietarySupplement Drug IndividualProduct ProductCollection ProductGroup ProductModel SomeProducts
        Vehicle""",
    "Vehicle": "BusOrCoach Car Motorcycle MotorizedBicycle",
    "Person": "Patient",
    "Organization": """Airline Consortium Cooperative Corporation EducationalOrganization FundingScheme
        GovernmentOrganization LibrarySystem LocalBusiness MedicalOrganization NGO NewsMediaOrganization OnlineBusiness
        PerformingGroup PoliticalParty Project ResearchOrganization SearchRescueOrganization SportsOrganization
        WorkersUnion""",
    "EducationalOrganization": "CollegeOrUniversity ElementarySchool HighSchool MiddleSchool Preschool School",
    "MedicalOrganization": "Dentist DiagnosticLab Hospital MedicalClinic Pharmacy Physician VeterinaryCare",
    "OnlineBusiness": "OnlineStore",
    "PerformingGroup": "DanceGroup MusicGroup TheaterGroup",
    "Project": "FundingAgency ResearchProject",
    "SportsOrganization": "SportsTeam",
    "LocalBusiness": """AnimalShelter ArchiveOrganization AutomotiveBusiness ChildCare Dentist DryCleaningOrLaundry
        EmergencyService EmploymentAgency EntertainmentBusiness FinancialService FoodEstablishment GovernmentOffice
        HealthAndBeautyBusiness HomeAndConstructionBusiness InternetCafe LegalService Library LodgingBusiness
        MedicalBusiness ProfessionalService RadioStation RealEstateAgent RecyclingCenter SelfStorage ShoppingCenter
        SportsActivityLocation Store TelevisionStation TouristInformationCenter TravelAgency""",
    "AutomotiveBusiness": """AutoBodyShop AutoDealer AutoPartsStore AutoRental AutoRepair AutoWash GasStation
        MotorcycleDealer MotorcycleRepair""",
    "EmergencyService": "FireStation Hospital PoliceStation",
    "EntertainmentBusiness": "AdultEntertainment AmusementPark ArtGallery Casino ComedyClub MovieTheater NightClub",
    "FinancialService": "AccountingService AutomatedTeller BankOrCreditUnion InsuranceAgency",
    "FoodEstablishment": """Bakery BarOrPub Brewery CafeOrCoffeeShop Distillery FastFoodRestaurant IceCreamShop
        Restaurant Winery""",
    "GovernmentOffice": "PostOffice",
    "HealthAndBeautyBusiness": "BeautySalon DaySpa HairSalon HealthClub NailSalon TattooParlor",
    "HomeAndConstructionBusiness": """Electrician GeneralContractor HVACBusiness HousePainter Locksmith MovingCompany
        Plumber RoofingContractor""",
    "LegalService": "Attorney Notary",
    "LodgingBusiness": "BedAndBreakfast Campground Hostel Hotel Motel Resort VacationRental",
    "Resort": "SkiResort",
    "MedicalBusiness": "Dentist MedicalClinic Optician Pharmacy Physician",
    "SportsActivityLocation": """BowlingAlley ExerciseGym GolfCourse HealthClub PublicSwimmingPool SkiResort SportsClub
        StadiumOrArena TennisComplex""",
    "Store": """AutoPartsStore BikeStore BookStore ClothingStore ComputerStore ConvenienceStore DepartmentStore
        ElectronicsStore Florist FurnitureStore GardenStore GroceryStore HardwareStore HobbyShop HomeGoodsStore
        JewelryStore LiquorStore MensClothingStore MobilePhoneStore MovieRentalStore MusicStore OfficeEquipmentStore
        OutletStore PawnShop PetStore ShoeStore SportingGoodsStore TireShop ToyStore WholesaleStore""",
    "Place": """Accommodation AdministrativeArea CivicStructure Landform LandmarksOrHistoricalBuildings LocalBusiness
        Residence TouristAttraction TouristDestination""",
    "Accommodation": "Apartment CampingPitch House Room Suite",
    "House": "SingleFamilyResidence",
    "Room": "HotelRoom MeetingRoom",
    "AdministrativeArea": "City Country SchoolDistrict State",
    "CivicStructure": """Airport Aquarium Beach BoatTerminal Bridge BusStation BusStop Campground Cemetery Crematorium
        EducationalOrganization EventVenue FireStation GovernmentBuilding Hospital MovieTheater Museum MusicVenue Park
        ParkingFacility PerformingArtsTheater PlaceOfWorship Playground PoliceStation PublicToilet RVPark StadiumOrArena
        SubwayStation TaxiStand TrainStation Zoo""",
    "GovernmentBuilding": "CityHall Courthouse DefenceEstablishment Embassy LegislativeBuilding",
    "PlaceOfWorship": "BuddhistTemple Church HinduTemple Mosque Synagogue",
    "Church": "CatholicChurch",
    "Landform": "BodyOfWater Continent Mountain Volcano",
    "BodyOfWater": "Canal LakeBodyOfWater OceanBodyOfWater Pond Reservoir RiverBodyOfWater SeaBodyOfWater Waterfall",
    "Residence": "ApartmentComplex GatedResidenceCommunity",
    "Intangible": """AlignmentObject Audience BedDetails Brand BroadcastChannel ComputerLanguage DataFeedItem
        DefinedTerm Demand EducationalOccupationalProgram EntryPoint Enumeration FloorPlan Grant Invoice ItemList
        JobPosting Language ListItem MediaSubscription MenuItem MerchantReturnPolicy Occupation Offer Order OrderItem
        ParcelDelivery Permit ProgramMembership PropertyValueSpecification Quantity Rating Reservation Role Schedule
        Seat Series Service ServiceChannel SpeakableSpecification StructuredValue Ticket Trip VirtualLocation""",
    "Audience": "BusinessAudience EducationalAudience MedicalAudience PeopleAudience Researcher",
    "DefinedTerm": "CategoryCode",
    "ItemList": "BreadcrumbList HowToSection HowToStep OfferCatalog",
    "ListItem": "HowToDirection HowToItem HowToSection HowToStep HowToTip",
    "HowToItem": "HowToSupply HowToTool",
    "Offer": "AggregateOffer OfferForLease OfferForPurchase",
    "Quantity": "Distance Duration Energy Mass",
    "Rating": "AggregateRating EndorsementRating",
    "AggregateRating": "EmployerAggregateRating",
    "Reservation": """BoatReservation BusReservation EventReservation FlightReservation FoodEstablishmentReservation
        LodgingReservation RentalCarReservation ReservationPackage TaxiReservation TrainReservation""",
    "Role": "LinkRole OrganizationRole PerformanceRole",
    "OrganizationRole": "EmployeeRole",
    "Series": "CreativeWorkSeries EventSeries",
    "Service": """BroadcastService CableOrSatelliteService FinancialProduct FoodService GovernmentService TaxiService
        WebAPI""",
    "FinancialProduct": """BankAccount CurrencyConversionService InvestmentOrDeposit LoanOrCredit PaymentCard
        PaymentService""",
    "LoanOrCredit": "CreditCard MortgageLoan",
    "StructuredValue": """ContactPoint DefinedRegion EngineSpecification GeoCoordinates GeoShape InteractionCounter
        MonetaryAmount NutritionInformation OfferShippingDetails OpeningHoursSpecification OwnershipInfo
        PriceSpecification PropertyValue QuantitativeValue ShippingDeliveryTime TypeAndQuantityNode WarrantyPromise""",
    "ContactPoint": "PostalAddress",
    "GeoShape": "GeoCircle",
    "PriceSpecification": """CompoundPriceSpecification DeliveryChargeSpecification PaymentChargeSpecification
        UnitPriceSpecification""",
    "PropertyValue": "LocationFeatureSpecification",
    "Trip": "BoatTrip BusTrip Flight TouristTrip TrainTrip",
    "MedicalEntity": """AnatomicalStructure AnatomicalSystem DrugClass LifestyleModification MedicalCause
        MedicalCondition MedicalDevice MedicalGuideline MedicalProcedure MedicalRiskFactor MedicalStudy MedicalTest
        Substance""",
    "MedicalCondition": "InfectiousDisease MedicalSignOrSymptom",
    "MedicalProcedure": "DiagnosticProcedure SurgicalProcedure TherapeuticProcedure",
    "TherapeuticProcedure": "MedicalTherapy PsychologicalTreatment",
    "Substance": "DietarySupplement Drug",
    "BioChemEntity": "ChemicalSubstance Gene MolecularEntity Protein",
    "Action": """AchieveAction AssessAction ConsumeAction ControlAction CreateAction FindAction InteractAction
        MoveAction OrganizeAction PlayAction SearchAction SeekToAction SolveMathAction TradeAction TransferAction
        UpdateAction""",
    "AssessAction": "ChooseAction IgnoreAction ReactAction ReviewAction",
    "ReactAction": "AgreeAction DisagreeAction DislikeAction EndorseAction LikeAction WantAction",
    "ConsumeAction": "DrinkAction EatAction InstallAction ListenAction ReadAction UseAction ViewAction WatchAction",
    "CreateAction": "CookAction DrawAction FilmAction PaintAction PhotographAction WriteAction",
    "InteractAction": "CommunicateAction FollowAction JoinAction RegisterAction SubscribeAction",
    "CommunicateAction": "AskAction CheckInAction CommentAction InviteAction ReplyAction ShareAction",
    "OrganizeAction": "AllocateAction ApplyAction BookmarkAction PlanAction",
    "PlanAction": "CancelAction ReserveAction ScheduleAction",
    "TradeAction": "BuyAction OrderAction PayAction PreOrderAction QuoteAction RentAction SellAction TipAction",
    "TransferAction": "BorrowAction DonateAction DownloadAction ReturnAction SendAction",
}
_SPELLING = {name.lower(): name for parent, children in _SUBTYPES.items() for name in (parent, *children.split())}

_PROPERTIES = """aggregateRating author availability brand cookTime dateCreated dateModified datePublished description
    gtin gtin8 gtin12 gtin13 gtin14 headline highPrice image inLanguage itemListElement lowPrice mainEntity name offers
    prepTime price priceCurrency priceSpecification productID publisher ratingCount ratingValue recipeIngredient
    recipeInstructions recipeYield reviewCount sku totalTime url"""
_PROPERTY_SPELLING = {name.lower(): name for name in _PROPERTIES.split()}

# data-vocabulary.org is schema.org's forerunner, and has the same names for the main types.
_NAMESPACE = re.compile(
    r"(?:(?:https?:)?//)?(?:(?:[a-z-]{1,20}\.)?schema\.org|(?:rdf\.)?data-vocabulary\.org)[/#]{1,3}|schema:|sdo:",
    re.IGNORECASE,
)


def local_name(name: str) -> str:
    """A schema.org name without its namespace. Any other name stays as written."""
    name = name.strip()
    found = _NAMESPACE.match(name) if ":" in name or "/" in name else None
    return (name[found.end() :].rstrip("/") or name) if found else name


def type_name(name: str) -> str:
    """As `local_name`, and in the vocabulary's own case."""
    name = local_name(name)
    return _SPELLING.get(name.lower(), name)


def property_name(name: str) -> str:
    """As `local_name`, and for a property that the summaries read, in the vocabulary's own case."""
    if ":" in name:
        name = local_name(name)
    return _PROPERTY_SPELLING.get(name.lower(), name)


@cache
def _descendants(name: str) -> frozenset[str]:
    return frozenset([name]).union(*map(_descendants, _SUBTYPES.get(name, "").split()))


def family(name: str) -> frozenset[str]:
    """A type and all its subtypes."""
    return _descendants(name) if name in _SUBTYPES else frozenset([name])
