#pragma once

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

#include <tandem/sim/detail/simulation.hpp>
#include <tandem/store/detail/disk.hpp>
#include <tandem/store/stats.hpp>

namespace tandem::detail {

/// Keeps a persistent world and its disk in step: it loads the chunks and players that are wanted,
/// puts away those that no longer are, and saves what has changed. It never waits for the disk.
class Keeper {
 public:
  /// Bounds what a crowd of new arrivals adds to one tick.
  static constexpr std::size_t chunks_per_tick = 32;
  /// A viewer keeps at most this many chunks loaded on each side of their interest's middle.
  static constexpr int widest_reach = 4;
  /// With this many records waiting for a failing disk, no more are loaded.
  static constexpr std::size_t max_unsaved_records = 100'000;
  static constexpr int retry_seconds = 5;

  enum class Fetch : std::uint8_t { waiting, ready, failed };

  /// Sets `world` to the tick at which it was saved. Its rows come with the first `feed`.
  Keeper(const ServerInfo& server, Disk& disk, World& world);

  /// Asks for a player's record. Ask at every tick until it is ready, and then `seat` them.
  Fetch fetch(const std::string& identity, Tick tick);
  /// Once it is ready: whether they have played here before.
  bool knows(const std::string& identity) const { return players_.at(identity).last != nullptr; }
  void seat(const std::string& identity, PlayerId player);
  /// For one who leaves before the world has heard of them.
  void unseat(PlayerId player);
  PlayerId player_of(const std::string& identity) const;

  /// `feed` does this too.
  void read_replies();
  /// Before a tick whose joins and leaves are in `arrivals`: adds the rows that come and go.
  void feed(Simulation& simulation, World& world, Arrivals& arrivals);
  /// After it.
  void finish_tick(const World& world, const Arrivals& arrivals);

  /// The next save happens even if no row has changed.
  void owe_save() { owes_save_ = true; }
  /// And it does so after the next tick at which the disk is free.
  void save_soon() { owes_save_ = urgent_ = true; }
  /// Saves without waiting for the usual tick. True once the disk has everything.
  bool flush(const World& world);

  StoreStats stats() const;

 private:
  /// Of chunks, edges included.
  struct Area {
    Cell low{0, 0};
    Cell high{-1, -1};
    bool operator==(const Area&) const = default;
  };

  /// A record that is wanted, or in the world.
  struct Holding {
    enum class State : std::uint8_t { loading, failed, fetched, in_world };

    RecordKey key;
    State state = State::loading;
    Tick wanted = 0;  ///< Last.
    Tick asked = 0;   ///< Last, of the disk.
    PlayerId player;
    Area heard_of;   ///< By that player.
    RecordPtr last;  ///< As it was loaded or last taken; null if it has never been saved.
    std::string problem;

    // While a survey runs.
    std::size_t matched = 0;
    bool changed = false;
    std::shared_ptr<Record> taken;
  };

  /// Where a saved row belongs.
  struct Placed {
    std::size_t table;
    std::size_t index;
    Holding* holding;
  };

  // keeper.cpp: loading, and talking to the disk.
  bool saves_after(Tick tick) const;
  void want_chunks(Simulation& simulation, World& world);
  void want_area(const Area& area, Tick tick);
  void want_chunk(Cell cell, Tick tick);
  void want(Holding& holding, bool is_new, Tick tick);
  void arrive(Holding& holding, RecordPtr record);
  Holding* find(const RecordKey& key);
  void enter(Holding& holding, Arrivals& arrivals);
  void put_away(const Holding& holding);
  void put_away_unwanted(Tick tick);
  void begin_save();

  // survey.cpp: what has changed in the world.
  void survey(const World& world);
  void survey_leaver(const World& world, Holding& leaver);
  Holding& holding_of(const World& world, std::size_t table, std::size_t index);
  /// Takes a new record of each of these holdings whose rows in `placed_` are not its last.
  void take_changed(const World& world, std::span<Holding* const> holdings);

  const ServerInfo* server_;
  Disk* disk_;
  double chunk_side_ = 0;

  Holding rest_;  ///< The world's own record.
  std::unordered_map<std::uint64_t, Holding> chunks_;
  std::map<std::string, Holding> players_;
  std::unordered_map<std::uint16_t, Holding*> seated_;
  std::deque<Id> fetched_chunks_;  ///< Waiting for their turn to enter.
  std::vector<Arrivals::Withdrawn> withdrawn_;

  std::map<RecordKey, RecordPtr> unsaved_;  ///< Those of `saving_` included.
  std::shared_ptr<const Save> saving_;
  Tick saving_tick_ = 0;
  Tick surveyed_ = 0;
  bool urgent_ = false;
  bool owes_save_ = false;  ///< Something else waits to be written with the next one.
  StoreStats stats_;

  std::vector<Placed> placed_;
  std::vector<Holding*> surveyed_holdings_;
};

}  // namespace tandem::detail
