#include "sctp.hpp"

#include <usrsctp.h>

#include <array>
#include <cerrno>
#include <map>

#include <tandem/link/transport.hpp>
#include <tandem/net/optional_parts.hpp>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration timer_interval = 25ms;
constexpr std::size_t common_header_bytes = 12;
constexpr std::uint32_t binary_message = 53;  // RFC 8831, 8.
constexpr int buffer_bytes = 128 * 1024;

/// SCTP halves its window at each loss, down to a floor that it counts in packets of this size. At
/// a real size, ordinary radio loss would queue snapshots, though the room already fits its rate to
/// the link. No packet grows by this, as messages are at most 1,200 bytes and never queue.
constexpr std::uint32_t nominal_packet_bytes = 12'000;

/// Channels share one address, and differ in their port. With an address each, the library would
/// call back with those of channels that are gone, and walk them all for every new one.
struct Stack {
  std::map<std::uint16_t, SctpChannel*> channels;
  std::uint16_t last_port = 0;
  bool started = false;
};

Stack& stack() {
  static Stack only;
  return only;
}

sockaddr_conn address_at(std::uint16_t port) {
  return {.sconn_family = AF_CONN, .sconn_port = htons(port), .sconn_addr = &stack()};
}

bool has_data_chunk(Bytes packet) {
  for (std::size_t at = common_header_bytes; at + 4 <= packet.size();) {
    if (packet[at] == 0) return true;
    at += std::max<std::size_t>((read_number(packet.subspan(at + 2, 2)) + 3) / 4 * 4, 4);
  }
  return false;
}

}  // namespace

std::unique_ptr<Sctp> make_sctp(EventLoop& loop) { return std::make_unique<SctpStack>(loop); }

std::unique_ptr<DataChannel> SctpStack::make_channel(DataChannel::Owner& owner) {
  return std::make_unique<SctpChannel>(*this, owner);
}

void SctpStack::keep_running() {
  if (alarm_.due() != Time::max()) return;
  last_ = clock_now();
  alarm_.set(last_ + timer_interval);
}

void SctpStack::tick() {
  const auto elapsed = std::chrono::floor<std::chrono::milliseconds>(clock_now() - last_);
  last_ += elapsed;
  usrsctp_handle_timers(elapsed.count());
  // The library frees a closed association from a timer.
  constexpr int ticks_to_tidy_up = 40;
  idle_ticks_ = stack().channels.empty() ? idle_ticks_ + 1 : 0;
  if (idle_ticks_ < ticks_to_tidy_up) alarm_.set(last_ + timer_interval);
}

SctpChannel::SctpChannel(SctpStack& timers, Owner& owner) : timers_(timers), owner_(owner) {
  // In turn, so that a port rests for long after its channel has closed.
  Stack& all = stack();
  for (bool free = false; !free;) {
    ++all.last_port;
    free = all.last_port >= 1024 && all.channels.emplace(all.last_port, this).second;
  }
  local_port_ = all.last_port;
}

int SctpChannel::output(void* /*address*/, void* packet, std::size_t size, std::uint8_t /*service*/,
                        std::uint8_t /*may_not_fragment*/) {
  const Bytes bytes(static_cast<const std::uint8_t*>(packet), size);
  const auto found = stack().channels.find(read_number(bytes.first(2)));
  if (found == stack().channels.end()) return 0;
  SctpChannel& channel = *found->second;
  if (channel.backed_up_ && has_data_chunk(bytes)) channel.backed_up_ = false;
  channel.owner_.send_sctp(bytes);
  return 0;
}

bool SctpChannel::start(std::uint16_t remote_port) {
  if (!std::exchange(stack().started, true)) {
    usrsctp_init_nothreads(0, output, nullptr);
    usrsctp_sysctl_set_sctp_ecn_enable(0);
    usrsctp_sysctl_set_sctp_asconf_enable(0);
    usrsctp_sysctl_set_sctp_auth_enable(0);
    usrsctp_register_address(&stack());
  }
  timers_.keep_running();
  socket_ = usrsctp_socket(AF_CONN, SOCK_STREAM, IPPROTO_SCTP, nullptr, nullptr, 0, nullptr);
  sockaddr_conn local = address_at(local_port_);
  sockaddr_conn remote = address_at(remote_port);
  // Both ends of a data channel connect at once.
  return socket_ != nullptr && configure() &&
         usrsctp_bind(socket_, reinterpret_cast<sockaddr*>(&local), sizeof local) == 0 &&
         (usrsctp_connect(socket_, reinterpret_cast<sockaddr*>(&remote), sizeof remote) == 0 ||
          errno == EINPROGRESS);
}

bool SctpChannel::configure() {
  const auto set = [this](int level, int option, const auto& value) {
    return usrsctp_setsockopt(socket_, level, option, &value, sizeof value) == 0;
  };
  // ICE already checks that the other end is there.
  const sctp_paddrparams path{.spp_pathmtu = nominal_packet_bytes,
                              .spp_flags = SPP_PMTUD_DISABLE | SPP_HB_DISABLE};
  // A browser may wait 200 ms before it acknowledges.
  const sctp_rtoinfo timeouts{.srto_initial = 400, .srto_max = 1000, .srto_min = 400};
  return usrsctp_set_non_blocking(socket_, 1) == 0 &&
         set(SOL_SOCKET, SO_LINGER, linger{.l_onoff = 1, .l_linger = 0}) &&
         set(SOL_SOCKET, SO_RCVBUF, buffer_bytes) && set(SOL_SOCKET, SO_SNDBUF, buffer_bytes) &&
         set(IPPROTO_SCTP, SCTP_NODELAY, 1) &&
         set(IPPROTO_SCTP, SCTP_INITMSG,
             sctp_initmsg{.sinit_num_ostreams = 1, .sinit_max_instreams = 1}) &&
         set(IPPROTO_SCTP, SCTP_PEER_ADDR_PARAMS, path) &&
         set(IPPROTO_SCTP, SCTP_RTOINFO, timeouts);
}

void SctpChannel::receive(Bytes packet) {
  // Otherwise one peer could reach another's association.
  if (socket_ == nullptr || packet.size() < common_header_bytes ||
      read_number(packet.subspan(2, 2)) != local_port_) {
    return;
  }
  usrsctp_conninput(&stack(), packet.data(), packet.size(), 0);

  while (socket_ != nullptr) {
    // The start of a message that is too long is still too long, and its receiver says so.
    std::array<std::uint8_t, max_datagram_bytes + 1> message;
    socklen_t unused_size = 0;
    unsigned unused_type = 0;
    int flags = 0;
    const ssize_t size = usrsctp_recvv(socket_, message.data(), message.size(), nullptr, nullptr,
                                       nullptr, &unused_size, &unused_type, &flags);
    if (size < 0 && (errno == EWOULDBLOCK || errno == ENOTCONN)) return;
    if (size <= 0) return owner_.on_channel_ended("the other side hung up");
    if ((flags & MSG_NOTIFICATION) != 0) continue;
    owner_.on_message({message.data(), static_cast<std::size_t>(size)});
  }
}

void SctpChannel::send(Bytes message) {
  if (socket_ == nullptr || backed_up_) return;
  sctp_sendv_spa how{
      .sendv_flags = SCTP_SEND_SNDINFO_VALID | SCTP_SEND_PRINFO_VALID,
      .sendv_sndinfo = {.snd_flags = SCTP_UNORDERED, .snd_ppid = htonl(binary_message)},
      .sendv_prinfo = {.pr_policy = SCTP_PR_SCTP_RTX, .pr_value = 0}};
  // Until `output` sees it leave, which is usually within this call.
  backed_up_ = true;
  if (usrsctp_sendv(socket_, message.data(), message.size(), nullptr, 0, &how, sizeof how,
                    SCTP_SENDV_SPA, 0) < 0) {
    backed_up_ = false;
  }
}

void SctpChannel::close() {
  if (socket_ != nullptr) usrsctp_close(std::exchange(socket_, nullptr));
  stack().channels.erase(std::exchange(local_port_, 0));
}

}  // namespace tandem::detail::host
