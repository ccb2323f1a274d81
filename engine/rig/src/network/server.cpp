#include <algorithm>

#include "process.hpp"

namespace tandem::detail {

RigServer::Process::Process(RigServer& server, std::string name)
    : mailbox(std::move(name)), server_(&server), rig_(server.rig_) {
  StationOptions options{.shared = rig_->shared_, .url = server.url_, .mailbox = mailbox};
  options.secret = {rig_->random_.bits(), rig_->random_.bits()};
  for (const RigGame& game : server.games_)
    options.games.push_back({game.name, game.name, game.server});
  station.emplace(std::move(options), static_cast<Database&>(*this), static_cast<Venue&>(*this));
}

RigServer::Process::~Process() = default;

void RigServer::Process::after(Duration delay, std::function<void()> event) {
  rig_->after(delay, [weak = weak_from_this(), then = std::move(event)] {
    const std::shared_ptr<Process> self = weak.lock();
    if (!self) return;
    const Duration pause = self->server_->paused_until_ - self->now();
    pause > 0s ? self->after(pause, then) : then();
  });
}

Time RigServer::Process::next_update() const {
  Time due = station->next_update();
  for (const auto& [name, open] : rooms_) {
    if (!open.stopped) due = std::min(due, open.room->next_update());
  }
  return std::max(due, server_->paused_until_);
}

void RigServer::Process::update() {
  // Rooms first, as a server that wakes from a pause may well tick before it looks round.
  for (auto& [name, open] : rooms_) {
    if (!open.stopped && open.room->next_update() <= now()) return open.room->update(now());
  }
  station->update();
}

void RigServer::Process::run(Lane lane, Work work, Done done) {
  const Outcome away{"the database is away", true};
  Time& free = lanes_free_[static_cast<std::size_t>(lane)];
  const Duration half =
      from_seconds(to_seconds(rig_->database_time) * rig_->random_.real(0.25, 0.5));
  free = std::max(free, now()) + (2 * half);
  const auto outcome = std::make_shared<Outcome>(away);
  // Only what it had begun goes on without it.
  const bool begun = free - (2 * half) == now();
  const auto perform = [outcome, job = std::move(work), rig = rig_, server = server_] {
    if (server->cut_off || rig->database_away) return;
    *outcome = attempt(job, *rig->store_);
    for (const auto& [to, message] : std::exchange(rig->store_->outbox, {})) {
      for (RigServer& other : rig->servers_) {
        if (*outcome && other.process_ && other.process_->mailbox == to)
          other.process_->deliver(message);
      }
    }
    if (rig->after_database_work) rig->after_database_work();
  };
  begun ? rig_->after(half, perform) : after(free - half - now(), perform);
  after(free - now(), [this, outcome, away, then = std::move(done)] {
    if (reaches_database() && std::exchange(missed_messages_, false)) station->resync();
    then(reaches_database() ? *outcome : away);
  });
}

void RigServer::Process::deliver(const std::string& message) {
  after(NetworkRig::network_delay, [this, message] {
    missed_messages_ = missed_messages_ || !reaches_database();
    if (reaches_database()) station->receive(message);
  });
}

Room& RigServer::Process::open(const RoomName& name) {
  OpenRoom& open = rooms_[name];
  if (open.room) return *open.room;
  const RigGame& game = server_->games_[name.first];
  RoomOptions options = game.room;
  options.code = name.second;
  options.seed = rig_->random_.bits();
  options.secret = {rig_->random_.bits(), rig_->random_.bits()};
  if (game.server->persistent()) options.disk = &station->disk(name.first);
  if (game.server->has_portals()) {
    open.border = station->make_border(name.first, [this, &open] { open.room->attend(now()); });
    options.border = open.border.get();
  }
  if (!name.second.empty()) station->add_room(name.first, name.second);
  return open.room.emplace(*game.server, options, now());
}

Room* RigServer::Process::find(const std::string& game, const std::string& code) {
  const auto known = std::ranges::find(server_->games_, game, &RigGame::name);
  const auto found = rooms_.find({known - server_->games_.begin(), code});
  return found == rooms_.end() || found->second.stopped ? nullptr : &*found->second.room;
}

std::vector<Room*> RigServer::Process::rooms() {
  std::vector<Room*> running;
  for (auto& [name, open] : rooms_) {
    if (!open.stopped) running.push_back(&*open.room);
  }
  return running;
}

void RigServer::Process::join(const std::string& name, const std::string& code,
                              const std::shared_ptr<Wire>& wire) {
  std::erase_if(wires_,
                [](const auto& each) { return each->room == nullptr && each->player == nullptr; });
  wires_.push_back(wire);
  const auto known = std::ranges::find(server_->games_, name, &RigGame::name);
  if (known == server_->games_.end()) return wire->down.close("");
  const RoomName room{known - server_->games_.begin(), code};
  if (known->server->persistent()) return settle(room, station->find_world(room.first), wire);
  if (code.empty() || rooms_.contains(room)) return settle(room, {}, wire);
  station->find_room(room.first, code, true,
                     [this, room, wire](const Location& found) { settle(room, found, wire); });
}

void RigServer::Process::settle(const RoomName& name, const Location& found,
                                const std::shared_ptr<Wire>& wire) {
  if (found.kind == Location::Kind::elsewhere) {
    return wire->to_player([url = found.text](RigPlayer& player) {
      player.server_ = url;
      player.dial();
    });
  }
  if (found.kind != Location::Kind::here) return;
  // It opens the room even for one who has given up, whose hanging up may still be on its way.
  Room& room = open(name);
  if (wire->player == nullptr) return;
  wire->room = &room;
  wire->connection = room.connect(wire->down, now());
  wire->to_player([](RigPlayer& player) { player.client_->attach(player.wire_->up); });
}

void RigServer::Process::hang_up_on_all() {
  for (const std::shared_ptr<Wire>& wire : wires_) wire->down.close("");
}

Venue::Usage RigServer::Process::usage() {
  Usage usage;
  for (const RigGame& game : server_->games_) {
    const Room* room = find(game.name, "");
    usage.games.push_back(
        room == nullptr ? Usage::Game{0, 1}
                        : Usage::Game{room->stats().humans,
                                      room->stats().seats - static_cast<int>(room->occupancy())});
  }
  return usage;
}

std::optional<std::string> RigServer::Process::hold_seat(std::size_t game,
                                                         const std::string& identity) {
  return open({game, ""}).await(identity, now()) ? std::optional<std::string>{""} : std::nullopt;
}

void RigServer::Process::lose_room(std::size_t game, const std::string& key) {
  open({game, key}).adjourn("The room is now on another server.");
  rooms_.erase({game, key});
}

void RigServer::Process::stop_world(std::size_t game, std::string_view reason) {
  open({game, ""}).adjourn(reason);
  rooms_[{game, ""}].stopped = true;
}

bool RigServer::Process::flush_world(std::size_t game) { return open({game, ""}).flush(); }

RigServer::RigServer(NetworkRig& rig, std::string url, std::vector<RigGame> games)
    : rig_(&rig), url_(std::move(url)), games_(std::move(games)) {
  start();
}

RigServer::~RigServer() = default;

Room* RigServer::room(const std::string& game, const std::string& code) {
  return process_ ? process_->find(game, code) : nullptr;
}

std::vector<Room*> RigServer::rooms() {
  return process_ ? process_->rooms() : std::vector<Room*>{};
}
Station& RigServer::station() { return *process_->station; }

void RigServer::crash() {
  if (process_) process_->hang_up_on_all();
  process_.reset();
  paused_until_ = {};
}

void RigServer::start() {
  if (!process_)
    process_ = std::make_shared<Process>(*this, url_ + '/' + std::to_string(++starts_));
}

void RigServer::pause(Duration length) { paused_until_ = rig_->now() + length; }

}  // namespace tandem::detail
