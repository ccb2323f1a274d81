tandem_arcade(arcade GAMES planets towers realm tundra duel)

if(TANDEM_TESTS)
  add_test(NAME arcade.duel_converges COMMAND arcade sim --game duel --seconds 10 --rtt 150 --loss 5)
  add_test(NAME arcade.planets_converges COMMAND arcade sim --game planets --seconds 10 --rtt 150 --loss 5)
  add_test(NAME arcade.towers_converges COMMAND arcade sim --game towers --seconds 60 --rtt 150 --loss 5)
  add_test(NAME arcade.realm_converges COMMAND arcade sim --game realm --seconds 30 --rtt 150 --loss 5)
  add_test(NAME arcade.a_snapshot_rate_divides_the_tick_rate COMMAND arcade sim --game realm --set realm.snapshot_rate=7)
  set_tests_properties(arcade.a_snapshot_rate_divides_the_tick_rate PROPERTIES
    PASS_REGULAR_EXPRESSION "realm.snapshot_rate: it must divide the game's 20 ticks a second")
  add_test(NAME arcade.planets_limits_its_seats COMMAND arcade sim --game planets --set planets.seats=65)
  set_tests_properties(arcade.planets_limits_its_seats PROPERTIES
    PASS_REGULAR_EXPRESSION "planets.seats: this game has at most 64 seats")
endif()
