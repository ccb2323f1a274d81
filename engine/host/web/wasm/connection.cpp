// The exports that keep a client connected. `page/connection.ts` is their other side.
#include "connection.hpp"

#include <cstring>
#include <optional>
#include <string>
#include <utility>

#include "page.hpp"

namespace tandem::detail::web {

namespace page {
void TANDEM_IMPORT(send_on)(bool stream, const std::uint8_t* datagram, std::size_t size);
bool TANDEM_IMPORT(congested)(bool stream);
void TANDEM_IMPORT(seated)(const char* room, std::size_t room_size, const void* token,
                           std::size_t token_size);
void TANDEM_IMPORT(ended)(Ending ending, const char* text, std::size_t size);
}  // namespace page

namespace {

class PageTransport final : public Transport {
 public:
  constexpr explicit PageTransport(bool stream) : stream_(stream) {}

  void send(Bytes datagram) override { page::send_on(stream_, datagram.data(), datagram.size()); }
  bool congested() const override { return page::congested(stream_); }
  bool is_stream() const override { return stream_; }

 private:
  bool stream_;
};

PageTransport socket{true};
PageTransport channel{false};
std::optional<Resume> next_resume;
std::string next_login;
std::optional<Ticket> next_ticket;

Transport& transport(bool stream) { return stream ? socket : channel; }

}  // namespace

ClientOptions options_to_join(std::size_t name_size, bool local) {
  return {.name = std::string(page::inbox_text(name_size)),
          .resume = std::exchange(next_resume, std::nullopt),
          .login = std::exchange(next_login, {}),
          .ticket = std::exchange(next_ticket, std::nullopt),
          .local = local};
}

/// Makes the next `join` ask for an earlier place. The inbox holds its token.
void TANDEM_EXPORT(resume)(bool take_over) {
  Resume& resume = next_resume.emplace(Resume{.take_over = take_over});
  std::memcpy(resume.token.data(), page::inbox.data(), sizeof resume.token);
}

/// Makes the next `join` show a login service's token, which the inbox holds.
void TANDEM_EXPORT(log_in)(std::size_t size) { next_login = page::inbox_text(size); }

/// The same for a portal's ticket.
void TANDEM_EXPORT(show_ticket)() {
  std::memcpy(next_ticket.emplace().data(), page::inbox.data(), sizeof(Ticket));
}

/// Once it is playing.
void TANDEM_EXPORT(report_seat)() {
  const std::string_view code = current_client().room_code();
  const ResumeToken token = current_client().resume_token();
  page::seated(code.data(), code.size(), token.data(), sizeof token);
}

void TANDEM_EXPORT(attach)(bool stream) { current_client().attach(transport(stream)); }
void TANDEM_EXPORT(detach)(bool stream) { current_client().detach(transport(stream)); }
bool TANDEM_EXPORT(wants_stream)() { return current_client().wants_stream(); }
bool TANDEM_EXPORT(on_datagrams)() { return current_client().transport() == &channel; }

void TANDEM_EXPORT(receive)(std::size_t size, bool stream) {
  current_client().receive(transport(stream), page::read_inbox(size), page::now());
}

/// Gives the milliseconds until the next update.
double TANDEM_EXPORT(update)() {
  current_client().update(page::now());
  return to_ms(current_client().next_update() - page::now());
}

ClientStatus TANDEM_EXPORT(status)() { return current_client().status(); }
int TANDEM_EXPORT(sessions)() { return current_client().stats().sessions; }

/// Why it is closed, or reconnecting.
void TANDEM_EXPORT(report_ending)() {
  const Client& client = current_client();
  page::ended(client.ending(), client.ending_text().data(), client.ending_text().size());
}

void TANDEM_EXPORT(leave)() { current_client().leave(); }
void TANDEM_EXPORT(give_up)() { current_client().give_up(); }

void TANDEM_EXPORT(report_stats)() {
  const ClientCounters& stats = current_client().stats();
  const auto count = [](const char* name, std::uint64_t value) {
    page::report(name, static_cast<double>(value));
  };
  count("player", stats.player.number);
  page::report("tick", std::floor(stats.server_tick));
  page::report("rtt_ms", to_ms(stats.rtt));
  page::report("jitter_ms", to_ms(stats.jitter));
  page::report("loss", stats.loss);
  count("bytes_down", stats.bytes_down);
  count("bytes_up", stats.bytes_up);
  count("snapshots", stats.snapshots);
  page::report("snapshot_tick", static_cast<double>(stats.newest_snapshot));
  count("checked", stats.checked);
  count("mismatches", stats.mismatches);
  count("corrections", stats.corrections);
  count("resyncs", stats.resyncs);
  count("frames", stats.frames);
}

}  // namespace tandem::detail::web
