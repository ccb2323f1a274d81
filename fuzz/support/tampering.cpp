#include "tampering.hpp"

#include <memory>
#include <utility>

#include <tandem/rig/detail/brains.hpp>
#include <tandem/rig/detail/testbed.hpp>

#include "games.hpp"

namespace tandem::detail::fuzz {
namespace {

using detail::Actor;

constexpr int most_steps = 48;

class Tampering {
 public:
  Tampering(const detail::ServerInfo& server, Direction way)
      : server_(&server),
        way_(way),
        testbed_(server, 1, {.bots = 0, .checksum_interval = 100ms, .explain_all = true},
                 {.rtt = 20ms}),
        bystander_(&testbed_.join({})) {
    join({});
  }

  void step(Script& script) {
    switch (script.below(16)) {
      case 0:
      case 1:
      case 2: return testbed_.run(1ms + (script.below(32) * 4ms));
      case 3:
      case 4:
      case 5:
      case 6: return next_.push_back(script.damage());
      case 7:
        next_.push_back(script.damage());
        passing_ = script.below(8);
        return;
      case 8: return victim_->inject(way_, script.piece());
      case 9:
      case 10: return repeat(script);
      case 11: return victim_->open_datagrams();
      case 12: return victim_->drop();
      case 13: victim_->up_weather.loss_percent = script.below(3) * 50.0; return;
      case 14: victim_->down_weather.loss_percent = script.below(3) * 50.0; return;
      default: return script.byte() < 16 ? send_command(script) : rejoin();
    }
  }

  void check_bystander() {
    testbed_.run(150ms);
    const Client& client = bystander_->client();
    require(client.status() == ClientStatus::playing, "a bystander stays in play");
    require(client.stats().snapshots > 0, "a bystander gets snapshots");
    require(client.stats().mismatches == 0, "a bystander's view stays true");
  }

 private:
  void join(const std::optional<Resume>& resume) {
    victim_ = &testbed_.join({.name = "Zoë", .resume = resume, .follow_rows = true});
    victim_->redials_from = testbed_.now();
    victim_->tap = [this](Direction way, Bytes packet) { return way != way_ || passes(packet); };
    victim_->sample_input = [this, client = &victim_->client()](void* input) {
      play_as(*client, *brain_, input, *client);
    };
    if (way_ == Direction::down) victim_->on_frame = [](const FrameData&) {};
    victim_->frame_interval = 40ms;
    // Between the room's own steps, as a socket would deliver them.
    testbed_.after_tick = [this] {
      for (const Buffer& packet : std::exchange(damaged_, {})) victim_->inject(way_, packet);
    };
  }

  void rejoin() {
    const Resume resume{victim_->client().resume_token()};
    testbed_.remove(*victim_);
    join(resume);
  }

  bool passes(Bytes packet) {
    seen_.emplace_back(packet.begin(), packet.end());
    if (next_.empty()) return true;
    if (passing_ > 0) return passing_-- > 0;
    damaged_.push_back(seen_.back());
    for (const Damage& damage : std::exchange(next_, {})) damage.apply(damaged_.back());
    return false;
  }

  void repeat(Script& script) {
    if (seen_.empty()) return;
    Buffer packet = seen_[seen_.size() - 1 - script.below(seen_.size())];
    for (std::size_t left = script.below(3); left > 0; --left) script.damage().apply(packet);
    victim_->inject(way_, packet);
  }

  /// One that is well formed, as damage seldom makes.
  void send_command(Script& script) {
    const std::vector<MessageInfo>& types = server_->game->commands;
    if (types.empty()) return;
    const std::size_t type = script.below(types.size());
    const detail::Layout& layout = *types[type].layout;
    std::vector<std::byte> value = layout.initial;
    for (const Leaf& leaf : layout.leaves) {
      const std::int64_t choices = std::int64_t{leaf.max} - leaf.min + 1;
      leaf.store(value.data(), static_cast<std::int32_t>(leaf.min + (script.byte() % choices)));
    }
    victim_->client().send_command(type, value.data());
  }

  const detail::ServerInfo* server_;
  Direction way_;
  std::unique_ptr<Brain> brain_ = make_random_brain(*server_->game, 1);
  std::vector<Buffer> seen_;
  std::vector<Damage> next_;
  std::size_t passing_ = 0;  ///< How many packets go by before `next_` strikes.
  std::vector<Buffer> damaged_;
  detail::Testbed testbed_;
  Actor* bystander_;
  Actor* victim_ = nullptr;
};

}  // namespace

void tamper(Direction way, Script script) {
  Tampering tampering{*games()[script.below(games().size())], way};
  for (int step = 0; step < most_steps && !script.ended(); ++step) tampering.step(script);
  tampering.check_bystander();
}

}  // namespace tandem::detail::fuzz
