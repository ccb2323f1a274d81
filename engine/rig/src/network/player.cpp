#include <algorithm>

#include "process.hpp"

namespace tandem::detail {
namespace {

constexpr Duration dial_patience = 1s;

}  // namespace

void RigPlayer::Wire::to_player(std::function<void(RigPlayer&)> event, Duration further) {
  rig->after(NetworkRig::network_delay + further,
             [self = shared_from_this(), then = std::move(event)] {
               RigPlayer* there = self->player;
               if (there == nullptr) return;
               then(*there);
               there->update();
             });
}

void RigPlayer::Wire::to_room(std::function<void(Room&)> event, Duration further) {
  const auto server = process.lock();
  if (!server) return;
  server->after(NetworkRig::network_delay + further,
                [self = shared_from_this(), then = std::move(event)] {
                  if (self->room != nullptr) then(*self->room);
                });
}

std::vector<Duration> RigPlayer::Wire::delays_for(Bytes datagram) const {
  if (player == nullptr || is_calm(player->weather)) return {Duration{}};
  DelayLine line{rig->random_.bits()};
  line.push(datagram, player->weather, {});
  std::vector<Duration> delays;
  for (Buffer copy; line.next_arrival() != Time::max(); line.pop(line.next_arrival(), copy)) {
    delays.push_back(line.next_arrival());
  }
  return delays;
}

void RigPlayer::Wire::Up::send(Bytes datagram) {
  const auto arrive = [from = wire, bytes = Buffer(datagram.begin(), datagram.end())](Room& to) {
    to.receive(from->connection, bytes, from->rig->now());
  };
  for (const Duration delay : wire->delays_for(datagram)) wire->to_room(arrive, delay);
}

void RigPlayer::Wire::Down::send(Bytes datagram) {
  const auto arrive = [bytes = Buffer(datagram.begin(), datagram.end())](RigPlayer& to) {
    to.client_->receive(to.wire_->up, bytes, to.rig_->now());
  };
  for (const Duration delay : wire->delays_for(datagram)) wire->to_player(arrive, delay);
}

void RigPlayer::Wire::Down::close(std::string_view /*reason*/) {
  wire->room = nullptr;
  // After most of what is on its way.
  const Weather in_force = wire->player != nullptr ? wire->player->weather : Weather{};
  wire->to_player([](RigPlayer& to) { to.hang_up(); }, in_force.rtt + in_force.jitter);
}

RigPlayer::RigPlayer(NetworkRig& rig, std::string game, std::string server, std::string code,
                     ClientOptions options)
    : rig_(&rig),
      first_game_(game),
      game_(std::move(game)),
      server_(std::move(server)),
      code_(std::move(code)),
      options_(std::move(options)) {
  options_.follow_rows = true;
  options_.sample_input = [this](void* input) {
    if (sample_input) sample_input(input);
  };
  begin();
}

RigPlayer::~RigPlayer() = default;

void RigPlayer::begin() {
  hang_up();
  if (client_ && on_replacing) on_replacing(*client_);
  client_ = std::make_unique<Client>(*rig_->find_game(game_).game, options_, rig_->now());
  ended_ = false;
  dials_ = 0;
  dial();
}

void RigPlayer::reload() {
  game_ = first_game_;
  code_.clear();
  options_.ticket.reset();
  begin();
}

void RigPlayer::hang_up() {
  const std::shared_ptr<Wire> wire = std::exchange(wire_, nullptr);
  if (!wire) return;
  client_->detach(wire->up);
  wire->player = nullptr;
  wire->to_room([from = wire.get()](Room& room) {
    from->room = nullptr;
    room.disconnect(from->connection, from->rig->now());
  });
}

void RigPlayer::dial() {
  hang_up();
  next_dial_ = rig_->now() + dial_patience;
  const std::shared_ptr<RigServer::Process> process = rig_->find_server(server_)->process_;
  if (!process) return;
  wire_ = std::make_shared<Wire>();
  wire_->rig = rig_;
  wire_->player = this;
  wire_->process = process;
  wire_->up.wire = wire_->down.wire = wire_.get();
  process->after(NetworkRig::network_delay, [to = process.get(), game = game_, code = code_,
                                             wire = wire_] { to->join(game, code, wire); });
}

Time RigPlayer::next_update() const {
  if (ended_) return Time::max();
  return client_->status() == ClientStatus::closed ? Time::min() : client_->next_update();
}

void RigPlayer::update() {
  if (ended_) return;
  client_->update(rig_->now());
  if (client_->stats().sessions > 0) options_.resume = {client_->resume_token()};
  if (client_->status() == ClientStatus::closed) return follow_ending();
  if (client_->status() == ClientStatus::playing) dials_ = 0;
  if (!client_->wants_stream() || rig_->now() < next_dial_) return;
  std::deque<RigServer>& servers = rig_->servers_;
  if (dials_++ > 0 || client_->stats().sessions == 0) {
    const auto current = std::ranges::find(servers, server_, &RigServer::url);
    server_ = (current + 1 == servers.end() ? servers.front() : *(current + 1)).url();
  }
  dial();
}

void RigPlayer::follow_ending() {
  ended_ = true;
  hang_up();
  if (client_->ending() != Ending::travelled) {
    if (reloads_by_itself && client_->ending() != Ending::left) reload();
    return;
  }
  const Passage passage = Passage::read(client_->ending_text()).value();
  if (on_passage && !on_passage(passage)) return;
  if (!passage.server.empty()) server_ = passage.server;
  game_ = passage.game;
  code_ = passage.room;
  options_.ticket = passage.ticket;
  begin();
}

}  // namespace tandem::detail
