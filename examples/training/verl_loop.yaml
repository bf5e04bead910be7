# For actor_rollout_ref.rollout.agent.agent_loop_config_path. Put this folder on PYTHONPATH.
- name: pixelgym
  _target_: verl_loop.PixelGymLoop
  max_reply_tokens: 512
