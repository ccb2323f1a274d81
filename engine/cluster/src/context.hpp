#pragma once

#include <functional>
#include <map>
#include <string>
#include <utility>

#include <tandem/cluster/detail/station.hpp>

namespace tandem::detail {

/// How soon work that the database has failed is tried again.
inline constexpr Duration retry_interval = 500ms;

/// What the parts of a Station share.
class Context {
 public:
  Context(StationOptions chosen, Database& its_database, Venue& its_venue)
      : options(std::move(chosen)),
        database(its_database),
        venue(its_venue),
        random(options.secret) {}

  Time now() const { return venue.now(); }
  Ticket draw_ticket() { return {random.bits(), random.bits()}; }

  /// It runs from `Station::update`, so never within a call of a room's.
  void after(Duration delay, std::function<void()> task) {
    const bool sooner = now() + delay < next_due();
    tasks_.emplace(now() + delay, std::move(task));
    if (sooner) venue.wake();
  }
  Time next_due() const { return tasks_.empty() ? Time::max() : tasks_.begin()->first; }
  void run_due() {
    for (const Time time = now(); next_due() <= time;) tasks_.extract(tasks_.begin()).mapped()();
  }

  const StationOptions options;
  Database& database;
  Venue& venue;
  KeyedRandom random;
  StationStats stats;

 private:
  std::multimap<Time, std::function<void()>> tasks_;
};

}  // namespace tandem::detail
