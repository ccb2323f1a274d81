tandem_game(tumble
  TITLE "Tumble" DESCRIPTION "Balls that fall, spin and collide, in order to be measured"
  SERVER server.hpp tumble::TumbleServer)
tandem_test(tumble LIBRARIES tumble::rules SOURCES tumble_test.cpp)
