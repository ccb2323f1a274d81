#pragma once

#include <array>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "client/dialler.hpp"

namespace tandem::detail::host {

/// Gives one Client its clock and its connections: a stream whenever it wants one, and datagrams
/// whenever it is playing without them. `page/socket_link.ts` does the same for a page.
class Line {
 public:
  /// `after_event` follows everything that may have changed the client. It may call `hang_up`.
  Line(Dialler& dialler, RoomRequest room, Client& client, std::function<void()> after_event = {});
  Line(const Line&) = delete;
  Line& operator=(const Line&) = delete;
  ~Line() { hang_up(); }

  /// It does so by itself once the client has closed.
  void hang_up();
  /// After a call to the client from outside.
  void follow_client();

  std::string_view transport() const;
  /// For the server that it last dialled.
  Dialler& dialler() const { return *dialler_; }
  /// Those of the network, as it was last told.
  const std::vector<std::string>& servers() const { return servers_; }
  /// Why the latest attempt to connect failed; or empty.
  std::string_view problem() const { return problem_; }

 private:
  /// Holds one connection at a time.
  class End final : public Caller {
   public:
    explicit End(Line& line) : line_(line) {}

    bool in_use() const { return connection != nullptr; }
    void close();

    Connection* connection = nullptr;
    Stream* stream = nullptr;  ///< The same, if it is one.
    bool attached = false;

   private:
    void on_open() override { line_.opened(*this); }
    void on_datagram(Bytes datagram, Time now) override;
    void on_closed(std::string_view reason) override;

    Line& line_;
  };

  void update();
  /// Whether the connection that play depends on should be replaced.
  bool needs_dialling() const;
  void dial(Time now);
  void read_text(End& end, std::string_view text);
  /// False, with the reason in `problem_`, if that cannot be dialled.
  bool turn_to(const std::string& server);
  void ask_for_datagrams(Time now);
  void open_datagrams(End& end, const RoomRequest& room, const std::optional<Directions>& told);
  void opened(End& end);
  void lost(End& end, std::string_view reason);
  /// Once it has had a seat, the way back to that.
  RoomRequest room_now() const;

  Dialler* dialler_;
  RoomRequest room_;
  Client& client_;
  std::function<void()> after_event_;
  /// Streams, or datagrams if the server has no other. One is in use, the other being dialled.
  std::array<End, 2> mains_{End(*this), End(*this)};
  End* main_ = mains_.data();
  End* spare_ = &mains_[1];
  End datagrams_{*this};
  std::size_t address_ = 0;
  std::vector<std::string> servers_;
  std::size_t next_server_ = 0;
  int dials_ = 0;      ///< Since it last played.
  int referrals_ = 0;  ///< In a row.
  bool referred_ = false;
  Time last_dial_{};
  Duration pause_{};  ///< Between that and the next.
  Time next_request_{};
  Duration request_interval_{};
  std::string problem_;
  bool over_ = false;
  Alarm alarm_;
};

}  // namespace tandem::detail::host
