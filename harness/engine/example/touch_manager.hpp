// A game's own dispatcher, which knows nothing of Touchstone: a singleton with int ids, no bounds
// and no release hook. The highest z goes first, and among equals the oldest.
#ifndef TOUCH_MANAGER_HPP
#define TOUCH_MANAGER_HPP

#include <array>
#include <cstdint>
#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <vector>

enum class Action { Down, Move, Up, Cancel };

struct Vec2 {
    float x, y;
};

struct RawTouch {
    int id;
    Vec2 at;
};

struct Finger {
    int id;
    unsigned index;
    Vec2 at, before, start;
    std::uint64_t time;
};

struct TouchListener {
    virtual ~TouchListener() = default;
    virtual bool onDown(const Finger &finger) = 0; // true takes the finger
    virtual void onChange(Action action, const Finger &finger) = 0;
    int z = 0;
    bool exclusive = false;
};

class TouchManager {
  public:
    static constexpr unsigned maxFingers = 10;
    using Listener = std::shared_ptr<TouchListener>;

    static TouchManager &instance();

    // From a listener, these three take effect when the event ends.
    void add(const Listener &listener);
    void remove(const Listener &listener);
    void setZ(const Listener &listener, int z);

    // From a listener, this waits for the current input to finish.
    void post(Action action, std::vector<RawTouch> touches, std::uint64_t time);

  private:
    struct Track {
        bool down = false;
        Finger finger{};
        std::vector<Listener> takers;
    };
    struct Input {
        Action action;
        std::vector<RawTouch> touches;
        std::uint64_t time;
    };

    void change(std::function<void()> edit);
    bool unlist(const Listener &listener);
    Track *find(int id);
    void press(const Input &input);
    void update(const Input &input);
    void deliver(Action action, unsigned fingers);

    std::multimap<int, Listener, std::greater<>> listeners;
    std::array<Track, maxFingers> tracks;
    std::vector<std::function<void()>> edits;
    std::deque<Input> inputs;
    bool delivering = false;
};

#endif
