#include <tandem/store/detail/keeper.hpp>

#include <algorithm>
#include <utility>

#include <tandem/sim/chunks.hpp>

namespace tandem::detail {

Keeper::Keeper(const ServerInfo& server, Disk& disk, World& world)
    : server_(&server), disk_(&disk), chunk_side_(server.chunk_side()) {
  rest_.state = Holding::State::fetched;
  rest_.last = disk.open();
  if (rest_.last) {
    world.tick = rest_.last->tick;
    world.next_id = rest_.last->next_id;
  }
  surveyed_ = stats_.saved_tick = world.tick;
}

Keeper::Fetch Keeper::fetch(const std::string& identity, Tick tick) {
  const auto [found, is_new] = players_.try_emplace(identity);
  Holding& holding = found->second;
  if (is_new) holding.key = RecordKey::of_player(identity);
  want(holding, is_new, tick);
  if (holding.state == Holding::State::failed) return Fetch::failed;
  // One who is still on their way out is fetched anew once they are.
  return holding.state == Holding::State::fetched && !holding.player ? Fetch::ready
                                                                     : Fetch::waiting;
}

void Keeper::seat(const std::string& identity, PlayerId player) {
  Holding& holding = players_.at(identity);
  holding.player = player;
  seated_[player.number] = &holding;
}

void Keeper::unseat(PlayerId player) {
  seated_.at(player.number)->player = {};
  seated_.erase(player.number);
}

PlayerId Keeper::player_of(const std::string& identity) const {
  const auto found = players_.find(identity);
  return found == players_.end() ? PlayerId{} : found->second.player;
}

void Keeper::want(Holding& holding, bool is_new, Tick tick) {
  holding.wanted = tick;
  const bool retry = holding.state == Holding::State::failed &&
                     tick - holding.asked >= retry_seconds * server_->game->settings.tick_rate;
  if (!is_new && !retry) return;
  holding.asked = tick;
  // A load sees the saves that are still on their way.
  if (const auto unsaved = unsaved_.find(holding.key); unsaved != unsaved_.end()) {
    return arrive(holding, unsaved->second);
  }
  if (unsaved_.size() >= max_unsaved_records) {
    holding.state = Holding::State::failed;
    holding.problem = "too much is waiting to be saved";
    return;
  }
  holding.state = Holding::State::loading;
  disk_->load(holding.key);
}

void Keeper::arrive(Holding& holding, RecordPtr record) {
  holding.state = Holding::State::fetched;
  holding.last = std::move(record);
  holding.problem.clear();
  if (holding.key.kind == Saved::with_chunk) fetched_chunks_.push_back(holding.key.chunk);
}

void Keeper::want_chunk(Cell cell, Tick tick) {
  const auto [found, is_new] = chunks_.try_emplace(Id::of(cell).bits);
  if (is_new) found->second.key = RecordKey::of(cell);
  want(found->second, is_new, tick);
}

void Keeper::want_area(const Area& area, Tick tick) {
  for (int y = area.low.y; y <= area.high.y; ++y) {
    for (int x = area.low.x; x <= area.high.x; ++x) want_chunk({x, y}, tick);
  }
}

bool Keeper::saves_after(Tick tick) const {
  // Once a second, and between two snapshots where there is such a tick.
  return (tick + 1) % server_->game->settings.tick_rate == 0;
}

void Keeper::want_chunks(Simulation& simulation, World& world) {
  if (chunk_side_ == 0) return;
  simulation.inspect(world);
  const TableData& seats = world.tables[player_table];
  for (std::size_t i = 0; i < seats.size(); ++i) {
    const PlayerId player = seats.head(i).owner;
    const Interest interest = server_->interest != nullptr ? server_->interest(simulation, player)
                                                           : Interest::everything();
    const Cell middle = cell_at((interest.low + interest.high) / 2, chunk_side_);
    const auto within_reach = [&](Vec corner) {
      const Cell cell = cell_at(corner, chunk_side_);
      return Cell{std::clamp(cell.x, middle.x - widest_reach, middle.x + widest_reach),
                  std::clamp(cell.y, middle.y - widest_reach, middle.y + widest_reach)};
    };
    const Area area{within_reach(interest.low), within_reach(interest.high)};

    // When a chunk was last wanted matters only when some are about to be put away.
    Area& before = seated_.at(player.number)->heard_of;
    if (area == before && !saves_after(world.tick + 1)) continue;
    if (area != before) want_area(std::exchange(before, area), world.tick);
    want_area(area, world.tick);
  }
}

Keeper::Holding* Keeper::find(const RecordKey& key) {
  const auto in = [](auto& holdings, const auto& name) {
    const auto found = holdings.find(name);
    return found == holdings.end() ? nullptr : &found->second;
  };
  return key.kind == Saved::with_chunk ? in(chunks_, key.chunk.bits) : in(players_, key.player);
}

void Keeper::read_replies() {
  while (std::optional<Disk::Reply> reply = disk_->poll()) {
    if (reply->loaded) {
      // What is loading is never forgotten, so this is the answer that it waits for.
      Holding& holding = *find(*reply->loaded);
      holding.state = Holding::State::failed;
      holding.problem = reply->problem;
      if (reply->problem.empty()) arrive(holding, std::move(reply->record));
      continue;
    }
    const std::shared_ptr<const Save> save = std::exchange(saving_, nullptr);
    stats_.problem = reply->problem;
    if (!reply->problem.empty()) {
      ++stats_.failed_saves;
      continue;
    }
    ++stats_.saves;
    stats_.saved_tick = saving_tick_;
    for (const RecordPtr& record : *save) {
      const auto newest = unsaved_.find(record->key);
      if (newest->second == record) unsaved_.erase(newest);
    }
  }
}

void Keeper::enter(Holding& holding, Arrivals& arrivals) {
  holding.state = Holding::State::in_world;
  if (holding.last) arrivals.restored.push_back({holding.last->rows, holding.player});
}

void Keeper::feed(Simulation& simulation, World& world, Arrivals& arrivals) {
  std::swap(arrivals.withdrawn, withdrawn_);
  if (rest_.state == Holding::State::fetched) enter(rest_, arrivals);
  for (const Joined& joined : arrivals.joined) enter(*seated_.at(joined.player.number), arrivals);

  read_replies();
  // A tick that sends a snapshot has enough to do, if there are others. So has one that saves.
  const int interval = server_->game->settings.ticks_per_snapshot();
  if (interval > 1 && (world.tick + 1) % interval == 0) return;
  want_chunks(simulation, world);
  if (saves_after(world.tick + 1) && server_->game->settings.snapshot_rate > 1) return;
  while (!fetched_chunks_.empty() && arrivals.chunks.size() < chunks_per_tick) {
    Holding& chunk = chunks_.at(fetched_chunks_.front().bits);
    fetched_chunks_.pop_front();
    enter(chunk, arrivals);
    arrivals.chunks.push_back({chunk.key.chunk.cell(), !chunk.last});
    ++stats_.chunk_loads;
  }
}

void Keeper::put_away(const Holding& holding) {
  // Rows that are keyed by the chunk or the player go with it, even if none of them is saved.
  const Id own = holding.player ? Id::of(holding.player) : holding.key.chunk;
  withdrawn_.push_back({own, RuleInfo::no_table});
  for (const SavedRow& row : holding.last->rows) {
    withdrawn_.push_back({row.id == Id::of(PlayerId{}) ? own : row.id, row.table});
  }
}

void Keeper::put_away_unwanted(Tick tick) {
  using State = Holding::State;
  // What is still wanted was last asked for just before this tick.
  const Tick grace =
      std::max<Tick>(Tick{server_->saves.grace_seconds} * server_->game->settings.tick_rate, 1);
  std::erase_if(chunks_, [&](const auto& entry) {
    const Holding& chunk = entry.second;
    if (tick - chunk.wanted <= grace) return false;
    if (chunk.state != State::in_world) return chunk.state == State::failed;
    put_away(chunk);
    ++stats_.chunk_unloads;
    return true;
  });
  std::erase_if(players_, [&](const auto& entry) {
    const Holding& caller = entry.second;
    return !caller.player && caller.state != State::loading && tick - caller.wanted > grace;
  });
}

void Keeper::finish_tick(const World& world, const Arrivals& arrivals) {
  for (const Left& left : arrivals.left) {
    Holding& leaver = *seated_.at(left.player.number);
    survey_leaver(world, leaver);
    put_away(leaver);
    seated_.erase(left.player.number);
    players_.erase(players_.find(leaver.key.player));
  }

  const bool due = saves_after(world.tick);
  if (!due && (!urgent_ || saving_)) return;
  survey(world);
  if (due) put_away_unwanted(world.tick);
  begin_save();
}

void Keeper::begin_save() {
  if (saving_) return;
  owes_save_ = urgent_ = false;
  if (unsaved_.empty()) {
    stats_.saved_tick = surveyed_;
    return;
  }
  Save save;
  save.reserve(unsaved_.size());
  for (const auto& [key, record] : unsaved_) save.push_back(record);
  saving_ = std::make_shared<const Save>(std::move(save));
  saving_tick_ = surveyed_;
  disk_->save(saving_);
}

bool Keeper::flush(const World& world) {
  read_replies();
  if (surveyed_ != world.tick || owes_save_) survey(world);
  begin_save();
  return unsaved_.empty();
}

StoreStats Keeper::stats() const {
  StoreStats stats = stats_;
  stats.loaded_chunks = static_cast<std::size_t>(stats.chunk_loads - stats.chunk_unloads);
  stats.unsaved_records = unsaved_.size();
  const auto note = [&stats](const auto& holdings) {
    for (const auto& [name, holding] : holdings) {
      if (stats.problem.empty()) stats.problem = holding.problem;
    }
  };
  note(chunks_);
  note(players_);
  return stats;
}

}  // namespace tandem::detail
