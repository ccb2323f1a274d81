#pragma once

#include <memory>
#include <optional>
#include <string>

#include <tandem/player/session.hpp>

#include "menu/notice.hpp"
#include "play/report.hpp"
#include "play/room_link.hpp"
#include "profile.hpp"

namespace tandem::detail::desktop {

/// From one request to join until its ending: a session, its link, and the player's tokens.
class Stay {
 public:
  Stay(const JoinRequest& request, const Options& options, Platform& platform, Profile& profile);
  Stay(const Stay&) = delete;
  Stay& operator=(const Stay&) = delete;
  ~Stay();

  /// Never blocks.
  void poll();
  RoomLink& link() { return *link_; }
  void leave();

  /// It has had a seat, so it has a picture.
  bool seated() const { return seated_; }
  /// Only once it is seated.
  host::Session& session() { return session_; }
  /// Why it is reconnecting, if it is.
  std::optional<std::string> trouble();
  const std::optional<Farewell>& farewell() const { return farewell_; }
  Report report();

  /// After `Ending::travelled`: the stay on the other side, unless the program lacks that game.
  std::optional<JoinRequest> next_stay(const Program& program);
  /// The same player's way back into this one.
  JoinRequest way_back();

 private:
  ClientOptions client_options(const Options& options);
  void keep_token();
  void end(Ending ending, std::string text);

  JoinRequest request_;
  Profile* profile_;
  std::string login_;
  std::optional<ResumeToken> shown_token_;
  std::unique_ptr<RoomLink> link_;
  host::Session session_;
  bool opened_ = false;
  bool seated_ = false;
  ResumeToken kept_{};
  std::optional<Farewell> farewell_;
};

}  // namespace tandem::detail::desktop
