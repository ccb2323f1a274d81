#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include <tandem/cluster/detail/directory.hpp>

#include "context.hpp"

namespace tandem::detail {

/// Keeps this server listed, learns of the others, and removes those that have died.
class Membership {
 public:
  /// To another server: something has changed that should not wait for its next heartbeat.
  static constexpr std::string_view look_message = R"({"look":true})";

  /// `on_news` follows each heartbeat, failed or not. `on_return` follows the first after a gap.
  Membership(Context& context, std::function<void()> on_news, std::function<void()> on_return);

  /// It changes if another server has removed this one's listing.
  const std::string& id() const { return id_; }
  /// This one first.
  const std::vector<directory::Listing>& servers() const { return known_.servers; }
  const directory::Listing& self() const { return known_.servers.front(); }
  /// Of servers that are gone, too.
  const std::set<std::string>& urls() const { return urls_; }
  /// Null if no listed server has that world's lease.
  const directory::Listing* holder_of(const std::string& world) const;

  /// The latest heartbeat got through, and not long ago.
  bool in_contact() const;
  /// No other server can remove this one's listing for some seconds yet.
  bool secure() const;
  /// Why the latest heartbeat failed; or empty.
  const std::string& problem() const { return problem_; }

  /// Brings `self` up to date.
  void take_stock();
  void beat_now();
  void drain();
  bool draining() const { return draining_; }
  /// Asks the others to read the directory now.
  void tell_others_to_look();
  void leave(std::function<void()> done);

 private:
  struct Beat;

  void beat();
  void finish(const Beat& beat, const Database::Outcome& outcome);
  void schedule(Duration delay);

  Context* context_;
  std::function<void()> on_news_;
  std::function<void()> on_return_;
  std::string id_;
  int lives_ = 0;
  directory::Survey known_;
  std::set<std::string> urls_;
  std::optional<Time> confirmed_;  ///< When the latest heartbeat that got through was begun.
  Time in_contact_since_{};
  std::string problem_;
  std::uint64_t scheduled_ = 0;  ///< Only the latest task that would beat does so.
  bool listed_ = false;
  bool beating_ = false;
  bool beat_again_ = false;
  bool has_orphans_ = true;  ///< Codes of servers that are gone.
  bool draining_ = false;
  bool left_ = false;
};

}  // namespace tandem::detail
