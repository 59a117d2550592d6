using System;
using static Surefoot.NativeMethods;

namespace Surefoot
{
    /// <summary>All that can be held.</summary>
    public readonly struct CharacterInput
    {
        /// <summary>Makes one.</summary>
        public CharacterInput(InputButtons buttons, Vec2 stick = default, Vec2 aim = default) =>
            (Buttons, Stick, Aim) = (buttons, stick, aim);

        /// <summary>The buttons.</summary>
        public InputButtons Buttons { get; }

        /// <summary>An analog stick, each axis from -1 to 1 with y down. It adds to the direction buttons.</summary>
        public Vec2 Stick { get; }

        /// <summary>From the character to the pointer, at any length, or zero.</summary>
        public Vec2 Aim { get; }

        /// <summary>The input of each tick of a script, such as <c>30 right; 12 right jump</c> or a check's route.</summary>
        public static unsafe CharacterInput[] FromScript(string script)
        {
            using var utf8 = new Utf8(script);
            SfInput[] all = NativeList.ToArray<Utf8, SfInput>(
                null, utf8, static (it, first, capacity, count) =>
                    sf_script_inputs(it, first, (nuint)sizeof(SfInput), capacity, count));
            return Array.ConvertAll(all, it => new CharacterInput((InputButtons)it.buttons, it.stick, it.aim));
        }
    }
}
