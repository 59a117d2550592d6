using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;

namespace Surefoot
{
    /// <summary>Takes the library's calls to the custom states of one simulation.</summary>
    /// <remarks>
    /// The library knows a state only by its index here. So nothing outside the managed heap holds one, and
    /// a state that refers to its simulation does not keep it alive.
    /// </remarks>
    internal sealed unsafe class StateCallbacks
    {
        // IL2CPP calls back only into static methods. These fields keep their delegates alive.
        private static readonly Condition s_shouldEnter = ShouldEnter;
        private static readonly Callback s_enter = Enter, s_update = Update, s_exit = Exit;

        [ThreadStatic]
        private static StateCallbacks? s_ticking;

        private readonly List<CustomState?> _states = new();
        private ExceptionDispatchInfo? _thrown;

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate byte Condition(IntPtr step, IntPtr index);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Callback(IntPtr step, IntPtr index);

        public SfState Add(CustomState state, Arena arena)
        {
            _states.Add(SurefootException.NotNull(state, "state"));
            return new SfState
            {
                name = arena.Text(state.Name),
                leads_from = arena.Text(state.LeadsFrom),
                needs = arena.Text(state.Needs),
                user = (void*)(_states.Count - 1),
                should_enter = (void*)Marshal.GetFunctionPointerForDelegate(s_shouldEnter),
                enter = (void*)Marshal.GetFunctionPointerForDelegate(s_enter),
                update = (void*)Marshal.GetFunctionPointerForDelegate(s_update),
                exit = (void*)Marshal.GetFunctionPointerForDelegate(s_exit),
            };
        }

        public void Remove(SfState state) => _states[(int)state.user] = null;

        /// <summary>Must surround each call that ticks: <c>Ticking(handle).End(call)</c>.</summary>
        public Scope Ticking(NativeHandle handle) => new(this, handle);

        [MonoPInvokeCallback(typeof(Condition))]
        private static byte ShouldEnter(IntPtr step, IntPtr index)
        {
            try
            {
                return At(index).ShouldEnter(new StateStep(step)) ? (byte)1 : (byte)0;
            }
            catch (Exception thrown)
            {
                Keep(thrown);
                return 0;
            }
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Enter(IntPtr step, IntPtr index) => Run(step, index, static (state, it) => state.Enter(it));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Update(IntPtr step, IntPtr index) => Run(step, index, static (state, it) => state.Update(it));

        [MonoPInvokeCallback(typeof(Callback))]
        private static void Exit(IntPtr step, IntPtr index) => Run(step, index, static (state, it) => state.Leave(it));

        private static void Run(IntPtr step, IntPtr index, Action<CustomState, StateStep> method)
        {
            try
            {
                method(At(index), new StateStep(step));
            }
            catch (Exception thrown)
            {
                Keep(thrown);
            }
        }

        private static CustomState At(IntPtr index) => s_ticking!._states[(int)index]!;

        // An exception must not unwind through the library, so it waits for the tick to end.
        private static void Keep(Exception thrown) => s_ticking!._thrown ??= ExceptionDispatchInfo.Capture(thrown);

        public readonly ref struct Scope
        {
            private readonly NativeHandle.Lease _lease;
            private readonly StateCallbacks _callbacks;
            private readonly StateCallbacks? _outer;

            public Scope(StateCallbacks callbacks, NativeHandle handle)
            {
                // A state may dispose of its simulation, or tick another.
                _lease = handle.Hold();
                _outer = s_ticking;
                s_ticking = _callbacks = callbacks;
            }

            /// <summary>Throws the first exception that a state threw, or else passes the status on.</summary>
            public SfStatus End(SfStatus status)
            {
                s_ticking = _outer;
                _lease.Dispose();
                // If it is busy, the exception belongs to the tick that is still running.
                if (status != SfStatus.Busy && _callbacks._thrown is { } thrown)
                {
                    _callbacks._thrown = null;
                    thrown.Throw();
                }
                return status;
            }
        }
    }

    /// <summary>Ahead-of-time compilers know this attribute by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }
}
