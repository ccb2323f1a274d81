#include "io/udp_socket.hpp"

#include <array>
#include <cerrno>
#include <cstring>
#include <system_error>

namespace tandem::detail::host {
namespace {

constexpr std::size_t batch_size = 64;
/// A flood must leave time for the ticks.
constexpr int most_batches_per_turn = 32;
constexpr std::size_t ipv4_offset = 12;

struct alignas(cmsghdr) Control {
  std::array<std::byte, CMSG_SPACE(sizeof(in6_pktinfo))> bytes;
};

/// What one system call takes.
struct Batch {
  std::array<mmsghdr, batch_size> messages;
  std::array<iovec, batch_size> parts;
  std::array<Control, batch_size> controls;

  msghdr& prepare(std::size_t i, Address& address, std::uint8_t* bytes, std::size_t size) {
    parts[i] = {bytes, size};
    return messages[i].msg_hdr = {.msg_name = address.get(),
                                  .msg_namelen = address.size,
                                  .msg_iov = &parts[i],
                                  .msg_iovlen = 1,
                                  .msg_control = &controls[i],
                                  .msg_controllen = sizeof(Control)};
  }
};

/// One for all of a thread's sockets, of which a crowd of bots has many.
struct Inbox {
  Batch batch;
  std::array<Address, batch_size> senders;
  std::array<std::array<std::uint8_t, UdpSocket::max_packet_bytes>, batch_size> packets;
  std::size_t stale = batch_size;  ///< Headers that the last call wrote to.
};

Address::Ip destination_of(msghdr& message) {
  Address::Ip ip{};
  const cmsghdr* control = CMSG_FIRSTHDR(&message);
  if (control != nullptr && control->cmsg_level == IPPROTO_IPV6) {
    std::memcpy(ip.data(), CMSG_DATA(control) + offsetof(in6_pktinfo, ipi6_addr), ip.size());
  } else if (control != nullptr) {
    ip[ipv4_offset - 2] = ip[ipv4_offset - 1] = 0xff;
    std::memcpy(&ip[ipv4_offset], CMSG_DATA(control) + offsetof(in_pktinfo, ipi_spec_dst), 4);
  }
  return ip;
}

template <class Info>
void set_control(msghdr& message, int level, int type, const Info& info) {
  cmsghdr* control = CMSG_FIRSTHDR(&message);
  control->cmsg_len = CMSG_LEN(sizeof info);
  control->cmsg_level = level;
  control->cmsg_type = type;
  std::memcpy(CMSG_DATA(control), &info, sizeof info);
  message.msg_controllen = CMSG_SPACE(sizeof info);
}

void set_source(msghdr& message, const Address::Ip& ip, bool is_ipv6) {
  if (ip == Address::Ip{}) {
    message.msg_controllen = 0;
  } else if (is_ipv6) {
    in6_pktinfo info{};
    std::memcpy(&info.ipi6_addr, ip.data(), ip.size());
    set_control(message, IPPROTO_IPV6, IPV6_PKTINFO, info);
  } else {
    in_pktinfo info{};
    std::memcpy(&info.ipi_spec_dst, &ip[ipv4_offset], sizeof info.ipi_spec_dst);
    set_control(message, IPPROTO_IP, IP_PKTINFO, info);
  }
}

}  // namespace

UdpSocket::UdpSocket(EventLoop& loop, Descriptor socket, Handler handler)
    : loop_(loop),
      socket_(std::move(socket)),
      is_ipv6_(Address::local_of(socket_).family() == AF_INET6),
      handler_(std::move(handler)) {
  const bool ready = is_ipv6_ ? socket_.set_option(IPPROTO_IPV6, IPV6_RECVPKTINFO, 1)
                              : socket_.set_option(IPPROTO_IP, IP_PKTINFO, 1);
  if (!ready || !loop.watch(socket_, *this)) {
    throw std::system_error(errno, std::generic_category(), "cannot open a UDP socket");
  }
  // On a narrow path, a packet in fragments is better than none.
  socket_.set_option(IPPROTO_IP, IP_MTU_DISCOVER, IP_PMTUDISC_DONT);
}

void UdpSocket::enlarge_buffers() {
  constexpr int bytes = 4 << 20;
  // The first of each pair needs a privilege. The second is capped by net.core.rmem_max or
  // wmem_max.
  for (const auto& [forced, asked] :
       {std::pair(SO_RCVBUFFORCE, SO_RCVBUF), std::pair(SO_SNDBUFFORCE, SO_SNDBUF)}) {
    if (!socket_.set_option(SOL_SOCKET, forced, bytes))
      socket_.set_option(SOL_SOCKET, asked, bytes);
  }
}

void UdpSocket::send(const Route& to, Bytes head, Bytes body) {
  if (!socket_) return;
  waiting_.push_back({to, bytes_.size(), head.size() + body.size()});
  bytes_.insert(bytes_.end(), head.begin(), head.end());
  bytes_.insert(bytes_.end(), body.begin(), body.end());
  if (waiting_.size() == batch_size) return flush();
  if (std::exchange(flush_deferred_, true)) return;
  loop_.defer([this] {
    flush_deferred_ = false;
    flush();
  });
}

void UdpSocket::flush() {
  Batch batch;
  const std::size_t count = waiting_.size();
  for (std::size_t i = 0; i < count; ++i) {
    auto& [to, offset, size] = waiting_[i];
    set_source(batch.prepare(i, to.remote, bytes_.data() + offset, size), to.local, is_ipv6_);
  }
  for (std::size_t done = 0; done < count;) {
    // It stops at the first that fails, which must not cost the others theirs.
    const int sent = ::sendmmsg(socket_.get(), &batch.messages[done], count - done, 0);
    done += std::max(sent, 1);
  }
  waiting_.clear();
  bytes_.clear();
}

void UdpSocket::close() {
  flush();
  loop_.forget(socket_);
  socket_ = Descriptor();
}

void UdpSocket::on_ready(Readiness /*ready*/) {
  thread_local const auto inbox = std::make_unique<Inbox>();
  for (int round = 0; round < most_batches_per_turn && socket_; ++round) {
    for (std::size_t i = 0; i < inbox->stale; ++i) {
      inbox->batch.prepare(i, inbox->senders[i] = {}, inbox->packets[i].data(), max_packet_bytes);
    }
    const int count =
        ::recvmmsg(socket_.get(), inbox->batch.messages.data(), batch_size, 0, nullptr);
    inbox->stale = std::max(count, 0);
    for (int i = 0; i < count && socket_; ++i) {
      mmsghdr& message = inbox->batch.messages[i];
      inbox->senders[i].size = message.msg_hdr.msg_namelen;
      handler_({inbox->senders[i], destination_of(message.msg_hdr)},
               {inbox->packets[i].data(), message.msg_len});
    }
    if (inbox->stale < batch_size) return;
  }
  loop_.hurry();
}

}  // namespace tandem::detail::host
