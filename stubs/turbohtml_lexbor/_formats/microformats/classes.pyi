from typing import final

@final
class VocabularySet: ...
