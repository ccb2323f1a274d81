#include "broadcaster.hpp"

#include "messages.hpp"

namespace tandem::detail {

Broadcaster::Broadcaster(const ServerInfo& server, const Member::Context& room,
                         Reception& reception)
    : server_(&server),
      room_(&room),
      reception_(&reception),
      event_bytes_(server.game->events.size()) {}

Tick Broadcaster::heartbeat_ticks() const {
  const Settings& settings = room_->game->settings;
  return Tick{settings.snapshot_rate * 4 / 3} * settings.ticks_per_snapshot();
}

void Broadcaster::send_events(const Simulation& simulation) {
  for (const Simulation::Event& event : simulation.events()) {
    message_.clear();
    write_event_heading(event.type, message_);
    if (!write_fields(room_->game->events[event.type], simulation.value_of(event), message_)) {
      ++room_->stats->overflows;
      continue;
    }
    for (Member& member : reception_->members()) {
      if (event.to && event.to != member.player()) continue;
      member.send_event(message_.data());
      event_bytes_[event.type] += message_.data().size();
    }
  }
}

void Broadcaster::send_snapshots(Simulation& simulation, World& world, Tick changed, Crew* crew,
                                 Time now) {
  const bool heartbeat = world.tick % heartbeat_ticks() == 0;
  viewers_.clear();
  for (Member& member : reception_->members()) {
    member.check_silence(now);
    if (member.player() && (heartbeat || !member.up_to_date(changed))) viewers_.push_back(&member);
  }
  if (viewers_.empty()) return room_->replicator->forget_destroyed();

  const bool checked = now >= next_checksum_;
  if (checked) next_checksum_ = now + room_->options->checksum_interval;
  if (!is_native || viewers_.size() < Room::fewest_players_to_share) crew = nullptr;
  viewers_[0]->prefetch_view();
  room_->replicator->capture(world, checked, viewers_.size(), crew);
  if (crew != nullptr) share_out(*crew, {&simulation, &world, 0, now});
  for (std::size_t i = 0; i < viewers_.size(); ++i) {
    if (i + 2 < viewers_.size()) viewers_[i + 2]->prefetch();
    if (i + 1 < viewers_.size()) viewers_[i + 1]->prefetch_view();
    if (crew == nullptr) viewers_[i]->send_snapshot({&simulation, &world, i, now}, false);
    viewers_[i]->finish_snapshot();
  }
}

void Broadcaster::share_out(Crew& crew, const Replicator::Turn& first) {
  while (spare_simulations_.size() + 1 < crew.hands())
    spare_simulations_.push_back(std::make_unique<Simulation>(*server_));
  crew.share(viewers_.size(), [this, &first](std::size_t index, std::size_t hand) {
    Replicator::Turn turn = first;
    turn.index = index;
    if (hand > 0) turn.simulation = spare_simulations_[hand - 1].get();
    viewers_[index]->send_snapshot(turn, true);
  });
}

}  // namespace tandem::detail
