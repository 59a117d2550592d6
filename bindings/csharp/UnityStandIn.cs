// As much of Unity as the manual's script uses, so that .ci/csharp can compile and run that script.
using System.Reflection;
using UnityEngine;

var script = new Hero();
script.LevelFiles = new[] { new TextAsset("meadow.tmx"), new TextAsset("tiles.tsx") };
void Send(string message) => typeof(Hero).GetMethod(message, BindingFlags.Instance | BindingFlags.NonPublic)!.Invoke(script, null);

Send("Start");
Send("Update");
Vector3 start = script.transform.position;
for (int frame = 0; frame < 10; frame++)
{
    Send("Update");
}
Vector3 end = script.transform.position;
Send("OnDestroy");
// It has run right and jumped, with y up.
return end.X > start.X && end.Y > start.Y && Surefoot.SurefootLibrary.HandleCount == 0 ? 0 : 1;

namespace UnityEngine
{
    public enum KeyCode { LeftArrow, RightArrow, Space }

    public record struct Vector3(float X, float Y, float Z);

    public class Transform { public Vector3 position; }

    public class MonoBehaviour { public Transform transform = new(); }

    public record TextAsset(string name) { public byte[] bytes => File.ReadAllBytes("assets/" + name); }

    public static class Input { public static bool GetKey(KeyCode key) => key != KeyCode.LeftArrow; }

    public static class Time { public static float deltaTime => 0.02f; }
}
