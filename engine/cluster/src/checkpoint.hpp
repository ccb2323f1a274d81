#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

#include "portals.hpp"

namespace tandem::detail {

/// One room's Border, over the store.
class Checkpoint final : public Border {
 public:
  Checkpoint(Portals& portals, std::size_t game, std::function<void()> on_news);
  ~Checkpoint() override;

  void enter(std::uint64_t request, Papers papers) override;
  void forget(const std::string& key) override { admitted_.erase(key); }
  void reserve(std::uint64_t request, const std::string& key, const Destination& to) override;
  void depart(std::uint64_t request, Handoff handoff, std::optional<Passage> passage) override;
  void unpack(const std::string& key, std::vector<std::uint64_t> parcels) override;
  std::vector<News> take_news() override { return std::exchange(news_, {}); }

  std::size_t game() const { return game_; }
  void tell(std::vector<News> news);
  void recall(const Recalled& recalled);
  void audit();

 private:
  struct Entry;

  /// Wraps a function that takes this Checkpoint first. It does nothing if that has gone.
  template <class Function>
  auto if_alive(Function function) const;

  void try_entry(const std::shared_ptr<Entry>& entry);
  void retry(const std::shared_ptr<Entry>& entry, Duration delay);
  void finish(const std::shared_ptr<Entry>& entry, const Database::Outcome& outcome);
  News verdict_on(Entry& entry);
  void answer(News verdict);
  void audit_later();

  Portals* portals_;
  Context* context_;
  std::size_t game_;
  std::uint64_t number_;
  std::function<void()> on_news_;
  std::shared_ptr<Tenure> tenure_;  ///< Null in a match.
  std::vector<News> news_;
  std::set<std::string> admitted_;
  std::size_t entering_ = 0;
  bool audit_due_ = false;
  /// While anyone is entering: the visits that have begun elsewhere, as the news of one can
  /// overtake the store's answer about an earlier one.
  std::map<std::string, std::uint64_t> later_visits_;
};

}  // namespace tandem::detail
