#include "seating.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include <tandem/core/utf8.hpp>

namespace tandem::detail {
namespace {

constexpr int most_seats = 4096;
constexpr int resting_seconds = 5;

void mark_named_players(const TableData& table, std::vector<bool>& named) {
  for (std::size_t i = 0; i < table.size(); ++i) {
    const RowHead& head = table.head(i);
    named[head.owner.number] = true;
    const PlayerId key = head.id.player();
    if (head.id == Id::of(key)) named[key.number] = true;
  }
  for (const Leaf* leaf : table.info().players) {
    for (std::size_t i = 0; i < table.size(); ++i)
      named[static_cast<std::size_t>(leaf->load(table.row(i)))] = true;
  }
}

}  // namespace

class Seating::Bot final : public CommandSink, private WorldSource {
 public:
  Bot(const ServerInfo& server, PlayerId id, std::uint64_t seed)
      : player(id), game_(server.game), brain_(server.make_brain(seed)) {}

  void play(const World& world, void* input) {
    world_ = &world;
    brain_->play(*this, player, *this, input);
  }

  bool send_command(std::size_t type, const void* command) override {
    const Layout& layout = *game_->commands[type].layout;
    if (std::cmp_greater_equal(commands.size(), RoomLimits{}.waiting_commands)) return false;
    std::memcpy(commands.add(0, type, layout), command, layout.size);
    return true;
  }

  PlayerId player;
  CommandQueue commands;

 private:
  const World& world() override { return *world_; }

  const GameInfo* game_;
  std::unique_ptr<Brain> brain_;
  const World* world_ = nullptr;
};

Seating::Seating(const ServerInfo& server, const RoomOptions& options, Tokens& tokens,
                 Keeper* keeper)
    : server_(&server),
      keeper_(keeper),
      seed_(options.seed),
      new_tokens_(&tokens),
      seats_(std::clamp(options.seats < 0 ? server.seats.count : options.seats, 1,
                        std::min(server.seats.most, most_seats))),
      most_bots_(options.bots < 0 ? server.seats.bots : options.bots),
      held_input_(server.tables[input_table].layout->initial) {
  if (!server.has_bot) most_bots_ = 0;
}

Seating::~Seating() = default;

PlayerId Seating::free_id(const World& world) {
  // The lowest, as small numbers are short on the wire and keep players' colours apart. Nothing may
  // be inherited, so not one that a row still names, or that a display may still show.
  const Tick long_gone = world.tick - (Tick{resting_seconds} * server_->game->settings.tick_rate);
  std::erase_if(resting_, [long_gone](const Resting& left) { return left.since < long_gone; });
  std::vector<bool> used(std::size_t{1} << 16);
  for (const Resting& left : resting_) used[left.player.number] = true;
  for (const Joined& joined : joining_) used[joined.player.number] = true;
  for (const TableData& table : world.tables) mark_named_players(table, used);
  const auto free = std::find(used.begin() + 1, used.end(), false);
  if (free == used.end()) return {};
  const PlayerId player{static_cast<std::uint16_t>(free - used.begin())};
  tokens_.erase(player);
  return player;
}

PlayerId Seating::owner_of(const ResumeToken& token) const {
  for (const auto& [player, issued] : tokens_) {
    if (same_secret(issued, token)) return player;
  }
  return {};
}

bool Seating::at_rest() const {
  return joining_.empty() && leaving_.empty() && bots_.empty() &&
         std::min(most_bots_, seats_ - humans_) == 0;
}

PlayerId Seating::admit(std::string_view name, const World& world, PlayerId returning) {
  if (!has_free_seat()) return {};
  const PlayerId player = returning ? returning : free_id(world);
  if (!player) return {};
  if (!returning) tokens_[player] = new_tokens_->draw();
  ++humans_;
  const std::string clean = clean_name(name, max_name_bytes);
  joining_.push_back({player, clean.empty() ? "Player " + std::to_string(player.number) : clean});
  return player;
}

PlayerId Seating::admit(const Identity& identity, std::string_view name, const World& world) {
  const PlayerId player = admit(identity.name.empty() ? name : identity.name, world);
  if (!player) return {};
  tokens_[player] = identity.guest;
  if (keeper_ != nullptr) keeper_->seat(identity.key, player);
  return player;
}

void Seating::release(PlayerId human) {
  --humans_;
  depart(human);
}

void Seating::depart(PlayerId player) {
  if (std::erase_if(joining_, [player](const Joined& j) { return j.player == player; }) == 0) {
    leaving_.push_back({player});
  } else if (keeper_ != nullptr) {
    keeper_->unseat(player);
  }
}

void Seating::fill_seats(const World& world) {
  const int wanted = std::min(most_bots_, seats_ - humans_);
  for (; bots() > wanted; bots_.pop_back()) depart(bots_.back()->player);
  while (bots() < wanted) {
    // Bots are saved as people are, so that what they carry is not lost.
    const std::string identity = "bot:" + std::to_string(bots() + 1);
    if (keeper_ != nullptr && keeper_->fetch(identity, world.tick) != Keeper::Fetch::ready) return;
    const PlayerId player = free_id(world);
    if (!player) return;
    if (keeper_ != nullptr) keeper_->seat(identity, player);
    bots_.push_back(std::make_unique<Bot>(*server_, player, mix(seed_, player.number)));
    joining_.push_back({player, "Bot " + std::to_string(player.number), true});
  }
}

void Seating::feed(World& world, Arrivals& arrivals) {
  const Tick tick = world.tick + 1;
  fill_seats(world);
  for (const Left& left : leaving_) resting_.push_back({left.player, tick});
  arrivals.left = leaving_;
  arrivals.joined = joining_;
  leaving_.clear();
  joining_.clear();

  if (tick % server_->game->settings.ticks_per_input() != 0) return;
  for (const auto& bot : bots_) {
    if (world.seat(bot->player) == nullptr) continue;
    bot->play(world, &held_input_[server_->game->input_offset]);
    if (world.input_differs(bot->player, held_input_.data()))
      arrivals.changed_inputs.push_back(bot->player);
    world.hold_input(bot->player, held_input_.data());
    bot->commands.take_due(tick, bot->player, arrivals);
  }
}

void Seating::finish_tick() {
  for (const auto& bot : bots_) bot->commands.finish_tick();
}

}  // namespace tandem::detail
