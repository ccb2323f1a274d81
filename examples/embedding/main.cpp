// A program with a loop of its own, which also serves duel: clubhouse [KEY=VALUE]...
#include <exception>
#include <iostream>
#include <map>
#include <string>

#include <tandem/embed.hpp>

#include "../duel/server.hpp"

namespace {

using Scores = std::multimap<int, std::string, std::greater<>>;

Scores scores_on(tandem::EmbeddedServer& server) {
  Scores scores;
  server.for_each_room<duel::DuelServer>([&](const tandem::RoomName& room, const auto& world) {
    for (const auto [id, owner, ship] : world.template all<duel::Ship>()) {
      scores.emplace(ship.score, std::string(ship.name) + " in room " + std::string(room.code));
    }
  });
  return scores;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    tandem::EmbeddedServer server({.settings = {argv + 1, argv + argc}});
    std::cout << "Serving at " << server.url() << "\nType scores, or quit.\n" << std::flush;
    for (std::string line; std::getline(std::cin, line) && line != "quit"; std::cout.flush()) {
      if (line != "scores") continue;
      for (const auto& [score, who] : scores_on(server)) std::cout << score << '\t' << who << '\n';
    }
    return server.stop() ? 0 : 1;
  } catch (const std::exception& error) {
    std::cerr << "clubhouse: " << error.what() << '\n';
    return 1;
  }
}
