# Paste this at https://api.slack.com/apps ("Create New App", "From a manifest").
# docs/slack.md explains each scope, and the changes that HTTP mode needs.
display_information:
  name: Pit Wall
  description: Formula 1 answers in which every figure comes from the data.
  background_color: "#15151e"
features:
  app_home:
    home_tab_enabled: false
    messages_tab_enabled: true
    messages_tab_read_only_enabled: false
  bot_user:
    display_name: pitwall
    always_online: true
  slash_commands:
    - command: /f1
      description: Ask about Formula 1
      usage_hint: who won the last race? | next | subscribe | replay | help
      should_escape: true
oauth_config:
  scopes:
    bot:
      - app_mentions:read
      - channels:history
      - channels:read
      - chat:write
      - commands
      - files:write
      - groups:history
      - groups:read
      - im:history
      - im:read
      - mpim:history
      - mpim:read
      - reactions:write
      - users:read
settings:
  event_subscriptions:
    bot_events:
      - app_mention
      - app_uninstalled
      - channel_archive
      - channel_deleted
      - channel_left
      - group_archive
      - group_deleted
      - group_left
      - member_joined_channel
      - message.channels
      - message.groups
      - message.im
      - message.mpim
      - tokens_revoked
  interactivity:
    is_enabled: true
  org_deploy_enabled: false
  socket_mode_enabled: true
  token_rotation_enabled: false
