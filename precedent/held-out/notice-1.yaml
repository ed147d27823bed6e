# Model-written and model-labelled. It is invented.
playbook: gdpr-notice
readings:
  controller-identity: stated
  controller-contact: stated
  representative: stated
  dpo-contact: absent
  purposes: stated
  legal-basis: stated
  legitimate-interests: stated
  recipients: stated
  transfers: stated
  transfer-safeguards: short
  retention: stated
  right-of-access: stated
  right-to-rectification: stated
  right-to-erasure: stated
  right-to-restriction: absent
  right-to-object: stated
  right-to-portability: stated
  withdrawing-consent: stated
  right-to-complain: stated
  duty-to-provide: absent
  automated-decisions: short
  further-purposes: absent
text: |
  # Privacy at Loomquill

  *Last updated 3 March 2025*

  Loomquill is a place to sketch, write and plan with other people. You trust us with half-finished ideas, and we think you deserve a straight account of what happens behind the canvas.

  ## 1. Who's behind this

  The apps and website are run by **Loomquill Labs, Inc.**, an Oregon company, and we're the ones who call the shots on the personal information described here. You can reach us at privacy@loomquill.example or 418 Alder Wharf, Portland, OR 97209.

  We have no office in Europe, so we've appointed Vesterbro Liaison ApS to act for us in the EU. Write to them at Sejlgade 12, 1650 Copenhagen, or loomquill@vesterbro.example.

  If your employer gave you your account, its own policies cover the boards in its workspace.

  ## 2. A quick glossary

  - **Board**: a canvas, along with its notes, drawings and comments.
  - **Guest**: someone who opens a board by link without signing in.
  - **Plug-in**: an add-on built by an independent developer.
  - **Gallery**: our public collection of community templates.

  ## 3. What we collect

  **Things you give us**

  - Your name, email address and avatar
  - Whatever you put on a board, including uploads and voice notes
  - Your billing address and the last four digits of your card
  - Messages to support and survey answers

  **Things we pick up as you go**

  - Browser, operating system, language and screen size
  - IP address and the city it suggests
  - Which tools you click, and how long boards take to load
  - Crash traces

  **Things others tell us**

  - Basic profile details, when you use single sign-on
  - Your email address, when a teammate invites you

  ## 4. What it's for, and why we're allowed

  - **Making the product work.** Syncing boards, signing you in and taking payment are all needed to deliver what you signed up for under our Terms.
  - **Keeping out bad actors.** We review logs because we have a legitimate interest in stopping spam, fraud and account takeovers.
  - **Fixing and improving things.** We study usage on the strength of our legitimate interest in learning which features are slow or confusing.
  - **Sending The Margin, our newsletter.** Only with your consent.
  - **Keeping the books.** Tax law obliges us to record sales.

  Said yes to something and changed your mind? Take it back whenever you like under **Settings → Privacy**. That won't undo what we did while we had your OK.

  Some decisions about accounts are made by software alone, including by profiling. We don't publish how that works or what it can lead to.

  ## 5. Who else sees it

  - Cloud hosts, email senders and help desk providers that work for us
  - Our payment processor
  - People you share a board with, and your workspace's admins
  - Developers of plug-ins that you install
  - Courts and police, when they come with valid paperwork
  - A buyer and its advisers, if Loomquill is ever sold

  We don't sell your information, and there are no ads in Loomquill.

  ## 6. Where it lives

  Our servers are in the United States and part of our support team works from the Philippines, so if you're in Europe your information will travel to both. We put suitable protections in place when it does.

  ## 7. When it goes away

  - Boards in the trash: after 30 days
  - Your profile and private boards: 60 days after you close your account
  - Server logs: after 13 weeks
  - Support conversations: two years after the last reply
  - Invoices: after seven years

  ## 8. You're in charge

  Email us, or use Settings, to:

  - **See it.** We'll show you what we hold about you and send a copy.
  - **Fix it.** If we've got something wrong, we'll put it right.
  - **Wipe it.** Ask, and we'll remove your information from our systems.
  - **Take it elsewhere.** Get your data as JSON, ready to load into another service.
  - **Say no.** Where we lean on our own interests, you can push back and ask us to stop.

  It's free, and we normally answer within a month. We may ask you to confirm the request from the address on your account. If you think we've let you down, you can take it up with the privacy watchdog in the country where you live or work.

  ## 9. Cookies

  We set a small number of cookies:

  - `lq_session` keeps you signed in.
  - `lq_theme` remembers light or dark mode.
  - `lq_cursor` gives guests a colour and an animal name so collaborators can tell them apart.

  The desktop app also caches recent boards on your device so that you can keep drawing on a train. Signing out clears the cache.

  ## 10. Sharing wisely

  New boards are private. If you switch one to "anyone with the link", it means exactly that, and links get forwarded. Templates you publish to the Gallery show your display name and can be indexed by search engines. Before you present, check for stray sticky notes outside the frame: viewers can zoom out.

  Embedded videos and maps are served by the sites they come from. We don't control those sites, so have a look at their policies.

  ## 11. Security

  Traffic is encrypted, and so are our disks. Outside specialists try to break in twice a year, and we fix what they find. You can help by:

  1. turning on two-step sign-in;
  2. using a password you don't use anywhere else; and
  3. signing out of shared meeting-room screens.

  Found a vulnerability? Our bounty page explains how to report it and what we pay. We will never ask for your password in a chat or an email.

  ## 12. Schools and community

  Loomquill is meant for people aged 16 and over. Schools should use Loomquill Classroom, which is a separate product with its own terms. Teachers can find setup guides and lesson ideas in the help centre.

  Our community forum and monthly meetups are run with volunteer moderators under a code of conduct. Forum posts are visible to everyone, so please don't paste licence keys or screenshots of a client's work. At in-person events, pick up a red lanyard at the door and our photographer will know to point the camera somewhere else.

  ## 13. Versions

  The date at the top shows when this page was last edited. Earlier versions are in our public archive. This edition has shorter sentences, a new glossary, and no more references to the browser extension, which we retired in January. If you need it in large print or as audio, just ask.
