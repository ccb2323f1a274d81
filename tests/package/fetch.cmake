# What the test puts in place of a game's find_package. TANDEM_URL and TANDEM_TAG are the test's.
include(FetchContent)
FetchContent_Declare(Tandem GIT_REPOSITORY ${TANDEM_URL} GIT_TAG ${TANDEM_TAG})
FetchContent_MakeAvailable(Tandem)
