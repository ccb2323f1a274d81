#include <algorithm>
#include <map>
#include <utility>

#include <tandem/core/random.hpp>
#include <tandem/store/detail/archive.hpp>

#include "tally.hpp"
#include "text.hpp"
#include "traveller_entry.hpp"

namespace tandem::detail {
namespace {

using namespace stored;

class WorldCheck {
 public:
  WorldCheck(Store& store, const StoredWorld& world, Tally& tally, std::size_t rows_in_memory)
      : world_(&world),
        archive_(*world.server, store, world.name),
        tally_(&tally),
        rows_in_memory_(std::max<std::size_t>(rows_in_memory, 1)) {}

  void run() {
    const std::uint64_t rows = read_records();
    if (rows <= rows_in_memory_) {
      note_twins();
    } else {
      // A hash shares the rows out evenly, and keeps twins together.
      const std::uint64_t passes = ((rows + (rows / 8)) / rows_in_memory_) + 1;
      for (std::uint64_t pass = 0; pass < passes; ++pass) {
        rows_.clear();
        for_each_row([&](const Record&, RowName row) {
          if (mix(row.first, row.second) % passes == pass) rows_.push_back(row);
        });
        note_twins();
      }
    }
    if (!twins_.empty()) report_twins();
  }

 private:
  using RowName = std::pair<std::size_t, std::uint64_t>;  ///< Its table and id.

  /// Every player's own rows have the same id.
  static bool is_unique(const Record& record, const SavedRow& row) {
    return record.key.kind != Saved::with_player || row.id != Id::of(PlayerId{});
  }

  void add_problem(const std::string& problem) {
    tally_->add_problem(shown(world_->name) + ": " + problem);
  }

  /// Returns how many rows must be unique. It keeps their names while there is room.
  std::uint64_t read_records() {
    RecordPtr rest;
    try {
      rest = archive_.load({});
    } catch (const StoreError& error) {
      tally_->add_problem(error.what());
    }
    std::uint64_t rows = 0;
    const auto visit = [&](const Record& record) {
      if (rest && record.tick > rest->tick) {
        add_problem("the record " + shown(Archive::name_of(record.key)) + " is of tick " +
                    std::to_string(record.tick) + ", later than the world's " +
                    std::to_string(rest->tick));
      }
      for (const SavedRow& row : record.rows) {
        if (is_unique(record, row) && ++rows <= rows_in_memory_) {
          rows_.emplace_back(row.table, row.id.bits);
        }
      }
      tally_->count(*world_->server, record.key);
    };
    archive_.for_each(visit, [&](std::string_view name, const std::string& problem) {
      if (name != Archive::name_of({})) tally_->add_problem(problem);
      tally_->report();
    });
    return rows;
  }

  void for_each_row(const std::function<void(const Record&, RowName)>& visit) {
    const auto visit_rows = [&](const Record& record) {
      for (const SavedRow& row : record.rows) {
        if (is_unique(record, row)) visit(record, {row.table, row.id.bits});
      }
    };
    archive_.for_each(visit_rows, [](std::string_view, const std::string&) {});
  }

  void note_twins() {
    std::ranges::sort(rows_);
    for (std::size_t i = 1; i < rows_.size(); ++i) {
      if (rows_[i] != rows_[i - 1] || twins_.contains(rows_[i])) continue;
      if (twins_.size() < Tally::max_problems) {
        twins_[rows_[i]] = {};
      } else {
        tally_->add_unlisted(1);
      }
    }
  }

  /// Reads the world once more, to name the records.
  void report_twins() {
    for_each_row([this](const Record& record, RowName row) {
      const auto twin = twins_.find(row);
      if (twin == twins_.end()) return;
      const std::string name = shown(Archive::name_of(record.key));
      if (twin->second.empty()) {
        twin->second = name;
        return;
      }
      add_problem("the row " + std::to_string(row.second) + " of " +
                  std::string{world_->server->tables[row.first].layout->name} + " is in both " +
                  twin->second + " and " + name);
    });
  }

  const StoredWorld* world_;
  Archive archive_;
  Tally* tally_;
  std::size_t rows_in_memory_;
  std::vector<RowName> rows_;
  std::map<RowName, std::string> twins_;  ///< With the first record that has each.
};

void check_travellers(Store& store, Tally& tally) {
  std::vector<std::uint64_t> parcels;
  const auto visit = [&](const std::string& key, const TravellerEntry& entry) {
    if (entry.place.empty()) tally.add_problem("the traveller " + shown(key) + " is nowhere");
    for (const StoredParcel& parcel : entry.luggage) parcels.push_back(parcel.id);
    tally.count_traveller(key);
  };
  for_each_traveller(store, visit, [&](const std::string& problem) { tally.add_problem(problem); });
  std::ranges::sort(parcels);
  for (std::size_t i = 1; i < parcels.size(); ++i) {
    if (parcels[i] != parcels[i - 1]) continue;
    tally.add_problem("the parcel " + std::to_string(parcels[i]) + " is carried twice");
  }
}

}  // namespace

StoreTally check_store(Store& store, std::span<const StoredWorld> worlds, const Progress& progress,
                       std::size_t rows_in_memory) {
  Tally tally{progress};
  const auto attempt = [&](const std::function<void()>& check) {
    try {
      store.transaction(check);
    } catch (const StoreError& error) {
      tally.add_problem(error.what());
    }
  };
  for (const StoredWorld& world : worlds) {
    attempt([&] { WorldCheck{store, world, tally, rows_in_memory}.run(); });
  }
  attempt([&] { check_travellers(store, tally); });
  return tally.finish();
}

}  // namespace tandem::detail
