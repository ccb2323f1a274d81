tandem_game(realm TITLE "Realm"
            DESCRIPTION "Dig, build and fight for the hill in a broken world that remembers."
            COVER cover.svg
            SERVER server.hpp realm::RealmServer
            VIEW view.hpp realm::RealmView)
tandem_variant(tundra OF realm TITLE "Tundra"
               DESCRIPTION "The realm's frozen twin: ice underfoot, and glitches of its own."
               COVER tundra.svg
               SETTINGS [[{"biome": "tundra"}]])

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
