#pragma once

#include "io/event_loop.hpp"
#include "rtc/data_channel.hpp"

struct socket;

namespace tandem::detail::host {

/// Runs usrsctp's timers while there are channels. The library is one for the whole process, so all
/// channels must be on one thread.
class SctpStack final : public Sctp {
 public:
  explicit SctpStack(EventLoop& loop) : alarm_(loop, [this] { tick(); }) {}

  std::unique_ptr<DataChannel> make_channel(DataChannel::Owner& owner) override;
  void keep_running();

 private:
  void tick();

  Time last_{};
  int idle_ticks_ = 0;
  Alarm alarm_;
};

class SctpChannel final : public DataChannel {
 public:
  SctpChannel(SctpStack& timers, Owner& owner);
  ~SctpChannel() override { close(); }

  std::uint16_t local_port() const override { return local_port_; }
  [[nodiscard]] bool start(std::uint16_t remote_port) override;
  void receive(Bytes packet) override;
  void send(Bytes message) override;
  bool backed_up() const override { return backed_up_; }
  void close() override;

 private:
  static int output(void* address, void* packet, std::size_t size, std::uint8_t, std::uint8_t);
  bool configure();

  SctpStack& timers_;
  Owner& owner_;
  std::uint16_t local_port_;
  struct socket* socket_ = nullptr;
  bool backed_up_ = false;
};

}  // namespace tandem::detail::host
