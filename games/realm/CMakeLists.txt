tandem_game(realm TITLE "Realm"
            DESCRIPTION "Dig, build and fight for the hill in a broken world that remembers."
            COVER cover.svg
            SERVER server.hpp realm::RealmServer
            VIEW view.hpp realm::RealmView)

if(TANDEM_TESTS)
  add_subdirectory(tests)
endif()
