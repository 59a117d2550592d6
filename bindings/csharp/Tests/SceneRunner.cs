using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;

namespace Surefoot.Tests
{
    /// <summary>Plays the commands that bindings/scenes/README.md describes.</summary>
    internal sealed class SceneRunner : IDisposable
    {
        private readonly List<(int, Part)> _legend = new();
        private readonly List<Tuning> _tunings = new();
        private Queue<string> _words = new();
        private Level? _level;
        private Simulation? _game;
        private byte[] _snapshot = Array.Empty<byte>(), _save = Array.Empty<byte>();

        public List<string> Printed { get; } = new();

        private Level Level => _level ?? throw new InvalidDataException("no level has begun");

        private Simulation Game => _game ?? throw new InvalidDataException("the game has not started");

        public void Run(string line)
        {
            _words = new Queue<string>(line.Split(' '));
            switch (Word())
            {
                case "text": _level = Level.FromText(File.ReadAllText(FileName()), Number()); break;
                case "file": _level = Level.Load(FileName()); break;
                case "empty": _level = Level.Empty(Number()); break;
                case "kind": _legend.Add((Whole(), Part.Tile(Word()))); break;
                case "grid": AddGrid(Number(), Whole(), Rest(Whole)); break;
                case "room": Level.AddRoom(new Box(Number(), Number(), Number(), Number())); break;
                case "start": _game = new Simulation(Level, Whole()); _tunings.Add(_game.DefaultTuning); break;
                case "rect": Add(Part.Rect(id: Id(), kind: Word(), x: Number(), y: Number(), width: Number(), height: Number())); break;
                case "polygon": Add(Part.Polygon(id: Id(), kind: Word(), corners: Rest(Point))); break;
                case "preset": _tunings.Add(Game.LoadPreset(Word())); break;
                case "tuning": _tunings.Add(Game.LoadTuning(FileName())); break;
                case "key": _tunings[Whole()][Word()] = Number(); break;
                case "spawn": Game.Spawn(_tunings[Whole()]); break;
                case "spawn_at": Game.Spawn(_tunings[Whole()], Point()); break;
                case "despawn": Game.Despawn(Who()); break;
                case "hold": Who().Hold(new CharacterInput((InputButtons)Whole(), Point())); break;
                case "teleport": Who().Teleport(Point()); break;
                case "velocity": Who().SetVelocity(Point()); break;
                case "hurt": Who().Hurt(Point()); break;
                case "ability": Who().SetAbility(Word(), On()); break;
                case "follow": Who().Follow(Who(), Number()); break;
                case "go_to": Who().GoTo(Point()); break;
                case "place": Game.Place(Id(), Point(), Number(), Point()); break;
                case "enable": Game.SetEnabled(Id(), On()); break;
                case "remove": Game.Remove(Id()); break;
                case "tile": Game.SetTile(new Cell(grid: Whole(), column: Whole(), row: Whole()), Whole() is > 0 and int it ? it : null); break;
                case "signal": Game.SetSignal(Word(), On()); break;
                case "ticks": Tick(Whole()); break;
                case "snapshot": TakeSnapshot(); break;
                case "save": Print(_save = Game.Save()); break;
                case "restore": Restore(FileOr(_snapshot)); break;
                case "load": Game.LoadSave(FileOr(_save)); break;
                default: throw new InvalidDataException($"unknown command: {line}");
            }
        }

        public void Dispose()
        {
            _game?.Dispose();
            _level?.Dispose();
        }

        private string Word() => _words.Dequeue();

        private string FileName() => Play.Scenes + Word();

        private double Number() => double.Parse(Word(), CultureInfo.InvariantCulture);

        private int Whole() => (int)Number();

        private ulong Id() => (ulong)Number();

        private bool On() => Word() == "1";

        private Vec2 Point() => (Number(), Number());

        private Character Who()
        {
            uint id = (uint)Number();
            return Game.GetCharacters().Single(it => it.Id == id);
        }

        private byte[] FileOr(byte[] kept) => _words.Count > 0 ? File.ReadAllBytes(FileName()) : kept;

        private T[] Rest<T>(Func<T> one)
        {
            var all = new List<T>();
            while (_words.Count > 0)
            {
                all.Add(one());
            }
            return all.ToArray();
        }

        private void AddGrid(double cell, int columns, int[] numbers)
        {
            Level.AddGrid(numbers, columns, (cell, cell), _legend);
            _legend.Clear();
        }

        private void Add(Part part)
        {
            Action<Part> add = _game == null ? new Action<Part>(Level.Add) : _game.Add;
            add(part);
        }

        private void Tick(int count)
        {
            for (int tick = 0; tick < count; tick++)
            {
                Game.Tick();
                Printed.Add($"{Game.Hash():x16}" + string.Concat(Game.Events.ToArray().Select(it => " " + it.Name)));
            }
        }

        private void TakeSnapshot()
        {
            using Snapshot snapshot = Game.TakeSnapshot();
            Print(_snapshot = snapshot.ToBytes());
        }

        private void Restore(byte[] bytes)
        {
            using var snapshot = Snapshot.FromBytes(bytes);
            Game.Restore(snapshot);
        }

        private void Print(byte[] bytes) => Printed.Add(string.Concat(bytes.Select(it => $"{it:x2}")));
    }
}
