#include "touch_manager.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

static bool isFinite(Vec2 point) {
    return std::isfinite(point.x) && std::isfinite(point.y);
}

static void dropRepeatedIds(std::vector<RawTouch> &touches) {
    for (auto touch = touches.begin(); touch != touches.end(); ++touch) {
        auto repeats = [id = touch->id](const RawTouch &other) { return other.id == id; };
        touches.erase(std::remove_if(touch + 1, touches.end(), repeats), touches.end());
    }
}

TouchManager &TouchManager::instance() {
    static TouchManager manager;
    return manager;
}

void TouchManager::change(std::function<void()> edit) {
    if (delivering) {
        edits.push_back(std::move(edit));
    } else {
        edit();
    }
}

bool TouchManager::unlist(const Listener &listener) {
    for (auto [item, end] = listeners.equal_range(listener->z); item != end; ++item) {
        if (item->second == listener) {
            listeners.erase(item);
            return true;
        }
    }
    return false;
}

void TouchManager::add(const Listener &listener) {
    change([this, listener] { listeners.emplace(listener->z, listener); });
}

void TouchManager::remove(const Listener &listener) {
    change([this, listener] {
        unlist(listener);
        for (Track &track : tracks) {
            auto &takers = track.takers;
            takers.erase(std::remove(takers.begin(), takers.end(), listener), takers.end());
        }
    });
}

void TouchManager::setZ(const Listener &listener, int z) {
    change([this, listener, z] {
        if (z != listener->z && unlist(listener)) {
            listener->z = z;
            listeners.emplace(z, listener);
        }
    });
}

void TouchManager::post(Action action, std::vector<RawTouch> touches, std::uint64_t time) {
    dropRepeatedIds(touches);
    inputs.push_back({action, std::move(touches), time});
    for (; !delivering && !inputs.empty(); inputs.pop_front()) {
        if (inputs.front().action == Action::Down) {
            press(inputs.front());
        } else {
            update(inputs.front());
        }
    }
}

TouchManager::Track *TouchManager::find(int id) {
    auto matches = [id](const Track &track) { return track.down && track.finger.id == id; };
    auto *track = std::find_if(tracks.begin(), tracks.end(), matches);
    return track == tracks.end() ? nullptr : track;
}

void TouchManager::press(const Input &input) {
    Input lost{Action::Cancel, {}, input.time};
    for (const RawTouch &touch : input.touches) {
        if (Track *track = find(touch.id); track && isFinite(touch.at)) {
            lost.touches.push_back({touch.id, track->finger.at});
        }
    }
    update(lost);

    unsigned fingers = 0;
    unsigned index = 0;
    for (const RawTouch &touch : input.touches) {
        while (index < maxFingers && tracks[index].down) {
            index++;
        }
        if (index < maxFingers && isFinite(touch.at)) {
            tracks[index].down = true;
            tracks[index].finger = {touch.id, index, touch.at, touch.at, touch.at, input.time};
            fingers |= 1U << index;
        }
    }
    deliver(Action::Down, fingers);
}

void TouchManager::update(const Input &input) {
    unsigned fingers = 0;
    for (const RawTouch &touch : input.touches) {
        Track *track = find(touch.id);
        if (track && (isFinite(touch.at) || input.action != Action::Move)) {
            Finger &finger = track->finger;
            finger.before = std::exchange(finger.at, isFinite(touch.at) ? touch.at : finger.at);
            finger.time = input.time;
            fingers |= 1U << finger.index;
        }
    }
    deliver(input.action, fingers);
}

void TouchManager::deliver(Action action, unsigned fingers) {
    delivering = true;
    for (unsigned index = 0; index < maxFingers; index++) {
        if (!(fingers & (1U << index))) {
            continue;
        }
        Track &track = tracks[index];
        if (action == Action::Down) {
            for (const auto &[z, listener] : listeners) {
                if (listener->onDown(track.finger)) {
                    track.takers.push_back(listener);
                    if (listener->exclusive) {
                        break;
                    }
                }
            }
            continue;
        }
        for (const Listener &listener : track.takers) {
            listener->onChange(action, track.finger);
        }
        if (action != Action::Move) {
            track = Track();
        }
    }
    delivering = false;
    for (const auto &edit : std::exchange(edits, {})) {
        edit();
    }
}
