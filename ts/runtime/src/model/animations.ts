// `play_ani` and `play_box`: an attribute as a function of time.

import { ActorId } from './actor';
import { Events } from './events';

export const Style = { forwards: 0, toAndFro: 1, random: 2 } as const;

/** Times are in milliseconds. `rounds` and `limit` of 0 are endless. */
export interface Tween {
    from: number;
    to: number;
    lead: number;
    duration: number;
    tail: number;
    delay: number;
    rounds: number;
    limit: number;
    style: number;
}

/** Speed and acceleration are per second. A duration of 0 is endless. */
export interface Throw {
    from: number;
    speed: number;
    acceleration: number;
    duration: number;
}

interface Track<Plan> {
    id: ActorId;
    attribute: number;
    /** Absent once it has stopped. The track stays, since a restart keeps its place in the order. */
    run: { plan: Plan; began: number; roundsDone: number } | undefined;
}

/** One track for each id and attribute, in order of first creation. */
export class Tracks<Plan> {
    private readonly tracks = new Map<string, Track<Plan>>();

    start(id: ActorId, attribute: number, plan: Plan, now: number): void {
        const key = `${id}/${attribute}`;
        const track = this.tracks.get(key) ?? { id, attribute, run: undefined };
        track.run = { plan, began: now, roundsDone: 0 };
        this.tracks.set(key, track);
    }

    /** An attribute of 0 stops all of the id and of its copies, and with an id of 0 everything. */
    stop(id: ActorId, attribute: number): void {
        this.tracks.forEach((track) => {
            const isWithin = id === 0 || track.id === id || String(track.id).startsWith(`${id}add`);
            if (attribute === 0 ? isWithin : track.id === id && track.attribute === attribute) track.run = undefined;
        });
    }

    clear(): void {
        this.tracks.clear();
    }

    /** Visits those that are there now, and not those that `visit` adds. */
    forEach(visit: (track: Track<Plan>) => void): void {
        const tracks: Track<Plan>[] = [];
        this.tracks.forEach((track, key) => {
            // Copies come and go under ever new tags.
            if (!track.run && typeof track.id === 'string') this.tracks.delete(key);
            else tracks.push(track);
        });
        tracks.forEach(visit);
    }
}

export class Animations {
    readonly tweens = new Tracks<Tween>();
    readonly throws = new Tracks<Throw>();
    private readonly events: Events;
    private readonly set: (id: ActorId, attribute: number, value: number) => void;

    constructor(events: Events, set: (id: ActorId, attribute: number, value: number) => void) {
        this.events = events;
        this.set = set;
    }

    advance(now: number): void {
        this.tweens.forEach((track) => this.advanceTween(track, now));
        this.throws.forEach((track) => this.advanceThrow(track, now));
    }

    private advanceTween(track: Track<Tween>, now: number): void {
        const { id, attribute, run } = track;
        if (!run) return;
        const { from, to, lead, duration, tail, delay, rounds, limit, style } = run.plan;
        if ((limit > 0 && now - run.began > limit) || (rounds > 0 && run.roundsDone >= rounds)) {
            track.run = undefined;
            this.events.call('ani_doend', id, attribute, run.roundsDone, 1);
            return;
        }
        const time = now - run.began - delay;
        if (time < 0) return;
        const period = lead + duration + tail;
        const round = Math.trunc(time / period);
        if (round > run.roundsDone) {
            run.roundsDone = round;
            this.set(id, attribute, round % 2 === 1 ? to : from);
            this.events.call('ani_doend', id, attribute, round, 0);
            return;
        }
        // The old engine does not clamp this during the lead and the tail.
        const progress = ((time % period) - lead) / duration;
        let value = (to - from) * progress + from;
        if (style === Style.toAndFro && round % 2 === 1) value = to - (to - from) * progress;
        if (style === Style.random) value = from + Math.trunc(Math.random() * (to - from));
        this.set(id, attribute, Math.trunc(value));
    }

    private advanceThrow(track: Track<Throw>, now: number): void {
        const { id, attribute, run } = track;
        if (!run) return;
        const { from, speed, acceleration, duration } = run.plan;
        if (duration > 0 && now - run.began >= duration) {
            track.run = undefined;
            this.events.call('box_doend', id, attribute, duration);
            return;
        }
        const seconds = (now - run.began) / 1000;
        this.set(id, attribute, Math.trunc(from + (speed + (acceleration * seconds) / 2) * seconds));
    }
}
