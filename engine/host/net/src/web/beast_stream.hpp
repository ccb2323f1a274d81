#pragma once

// What Beast needs in order to run on an EventLoop and a TcpSocket.

#include <boost/asio/execution.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/beast/core/bind_handler.hpp>
#include <boost/beast/core/buffers_range.hpp>
#include <boost/beast/core/error.hpp>
#include <boost/beast/core/role.hpp>

#include "io/tcp_socket.hpp"

namespace tandem::detail::host {

namespace asio = boost::asio;
namespace beast = boost::beast;

/// Runs Beast's completions as the loop's deferred tasks.
class LoopExecutor {
 public:
  /// `context` is never run. Beast wants one for its timers, which stay unused.
  LoopExecutor(EventLoop& loop, asio::io_context& context) : loop_(&loop), context_(&context) {}

  EventLoop& loop() const { return *loop_; }

  template <class Function>
  void execute(Function&& function) const {
    loop_->defer(std::forward<Function>(function));
  }

  asio::execution_context& query(asio::execution::context_t /*property*/) const noexcept {
    return *context_;
  }
  static constexpr auto query(asio::execution::blocking_t /*property*/) noexcept {
    return asio::execution::blocking_t::never;
  }
  LoopExecutor require(asio::execution::blocking_t::never_t /*property*/) const { return *this; }

  bool operator==(const LoopExecutor&) const = default;

 private:
  EventLoop* loop_;
  asio::io_context* context_;
};

/// A write is queued whole and at once, so frames cannot interleave. A read waits for
/// `on_readable`. Errors do not pass through Beast: the socket reports them to its handler.
class BeastStream {
 public:
  using executor_type = LoopExecutor;

  BeastStream(const LoopExecutor& executor, TcpSocket& socket)
      : executor_(executor), socket_(socket) {}

  executor_type get_executor() const { return executor_; }

  void on_readable() {
    if (waiting_read_) waiting_read_.run_once();
  }

  template <class Buffers, class Handler>
  void async_read_some(const Buffers& buffers, Handler&& handler) {
    waiting_read_ = Task(executor_.loop().pool(),
                         [this, buffers, done = std::forward<Handler>(handler)]() mutable {
                           done(beast::error_code(), read_some(buffers));
                         });
  }

  template <class Buffers, class Handler>
  void async_write_some(const Buffers& buffers, Handler&& handler) {
    executor_.execute(beast::bind_front_handler(std::forward<Handler>(handler), beast::error_code(),
                                                write_some(buffers)));
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers) {
    for (const asio::mutable_buffer part : beast::buffers_range_ref(buffers)) {
      if (part.size() > 0)
        return socket_.read({static_cast<std::uint8_t*>(part.data()), part.size()});
    }
    return 0;
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers) {
    std::size_t total = 0;
    for (const asio::const_buffer part : beast::buffers_range_ref(buffers)) {
      socket_.write({static_cast<const std::uint8_t*>(part.data()), part.size()});
      total += part.size();
    }
    return total;
  }

  template <class Buffers>
  std::size_t read_some(const Buffers& buffers, beast::error_code& error) {
    error = {};
    return read_some(buffers);
  }

  template <class Buffers>
  std::size_t write_some(const Buffers& buffers, beast::error_code& error) {
    error = {};
    return write_some(buffers);
  }

  friend void beast_close_socket(BeastStream& stream) { stream.socket_.finish(); }

  template <class Handler>
  friend void async_teardown(beast::role_type /*role*/, BeastStream& stream, Handler&& handler) {
    stream.socket_.finish();
    stream.executor_.execute(
        beast::bind_front_handler(std::forward<Handler>(handler), beast::error_code()));
  }

 private:
  LoopExecutor executor_;
  TcpSocket& socket_;
  Task waiting_read_;
};

}  // namespace tandem::detail::host
